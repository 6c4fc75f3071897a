// FCC gives one label for each caller and callee, however many calls there are, and none for libc.
// seacoral: --entrypoint checksum --criterion FCC
// labels: 5
#include <stdlib.h>

static unsigned rotate(unsigned value) { return value << 1 | value >> 31; }
static unsigned mix(unsigned a, unsigned b) { return rotate(a) ^ rotate(b); }
static unsigned never(unsigned value) { return ~value; }
static unsigned stop(unsigned value) { exit(value & 1); }

unsigned checksum(unsigned a, unsigned b)
{
    if (a > b && b > a)
        return mix(b, a);
    if (a == 77)
        return never(                 // @dead
            stop(b));
    return mix(rotate(a), b);
}
