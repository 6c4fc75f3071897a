// Code that was not given may have called setlocale. Each condition can hold in some locale.
// seacoral: --entrypoint classify
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static int ends_later(void)
{
    const char *text = "1,000";
    char *end;
    strtol(text, &end, 10);
    return end != text + 1 ? 1 : 0; // @open
}

static int by_pointer(unsigned char c)
{
    const unsigned short *table = *__ctype_b_loc();
    return (table[c] | table[c + 0u]) & _ISalpha ? 1 : 0; // @open
}

int classify(int which, unsigned char c)
{
    switch (which) {
    case 0: return isalpha(c | 0x80) ? 1 : 0; // @open
    case 1: return (isspace)(c | 0x80) ? 1 : 0; // @open
    case 2: return toupper('i' + 0 * c) != 'I' ? 1 : 0; // @open
    case 3: return tolower(c | 0x80) != (c | 0x80) ? 1 : 0; // @open
    case 4: return atoi("\xa0" "7") != 0 ? 1 : 0; // @open
    case 5: return strcasecmp("\xc9", "\xe9") == 0 ? 1 : 0; // @open
    case 6: return ends_later();
    case 7: return by_pointer(c | 0x80);
    }
    return 0;
}
