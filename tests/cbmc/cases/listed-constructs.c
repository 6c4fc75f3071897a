// All of this is on the allow-list, and a construct that is not costs only the labels after it.
// seacoral: --entrypoint check
// report: does not model a range designator at listed-constructs.c:13
#include <stdint.h>

typedef struct { int32_t low, high; } span;
enum { WIDTH = sizeof(span), LINE = '\n' };

static const span kSpans[] = {{1, 2}, [2] = {.high = '\x7f'}};
static const char kText[] = "a\0\377\\";

static int is_digit(uint8_t c)
{   static const char table[256] = {['0' ... '9'] = 1};
    return table[c] > 1 ? 1 : 0; // @open
}

int check(uint8_t c)
{
    span own = {0};
    if (kSpans[2].high + own.low != 127) // @dead
        return 1;
    if (c % WIDTH == LINE) // @dead
        return 2;
    if (kText[c & 1] == '\377') // @dead
        return 3;
    return is_digit(c);
}
