// The stub leaves `raw` alone. What comes of it is unknown, whatever it looks like, and a real 0xAA
// is a result like any other.
// seacoral: --entrypoint sample --non-null out
// labels: 0
// suite: SC_CHECK_UINT(out->sync, 170);
// suite: SC_CHECK_UINT(out->preamble, 0xAAAAAAAA);
// suite: SC_CHECK_BYTES(out->name, 2, "ok");
// suite: send_word(43690)
// suite: send_frame(?, 8)
// suite-lacks: _INT(out->open
// suite-lacks: out->name[2]
#include <string.h>

struct frame { char kind; int value; };
struct reading { unsigned char sync; unsigned preamble; int open_low_bit, open_is_high, open_scaled; char name[4]; };

void control(int request, ...);
void send_word(unsigned short word);
void send_frame(const void *bytes, unsigned size);

void sample(struct reading *out)
{
    int raw;
    char name[4];
    control(1, &raw);
    out->open_low_bit = raw & 1;
    out->open_is_high = raw > 0;
    out->open_scaled = raw / 16;
    name[0] = 'o';
    name[1] = 'k';
    memcpy(out->name, name, sizeof name);
    out->sync = 0xAA;
    out->preamble = 0xAAAAAAAA;
    send_word(0xAAAA);
    const struct frame padded = {'v', 5};
    send_frame(&padded, sizeof padded);
}
