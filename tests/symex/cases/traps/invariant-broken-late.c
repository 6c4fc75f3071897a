// Each bound or parity holds for more turns than a search makes, and then no longer.
// seacoral: --entrypoint drift
#include <string.h>

static void bump(unsigned *place) { ++*place; }

static int parity(unsigned turns)
{
    unsigned even = 0;

    for (unsigned i = 0; i < turns; i++)
        even += i == 900000 ? 1 : 2; // @open
    return even & 1 ? 1 : 0; // @open
}

static int thirds(unsigned turns)
{
    unsigned short sum = 0;

    for (unsigned i = 0; i < turns; i++)
        sum += 3;
    return sum % 3 != 0 ? 1 : 0; // @open
}

static int through_a_pointer(unsigned turns)
{
    unsigned kept = 0, spare = 0, *place = &spare;

    for (unsigned i = 0; i < turns; i++) {
        bump(place);
        if (i == 900000) // @open
            place = &kept;
    }
    return kept != 0 ? 1 : 0; // @open
}

static int by_the_library(unsigned turns)
{
    unsigned kept = 0;

    for (unsigned i = 0; i < turns; i++) {
        if (i == 900000) // @open
            memset((char *)&kept + 1, 1, 1);
    }
    return kept != 0 ? 1 : 0; // @open
}

static int in_an_inner_loop(unsigned turns)
{
    unsigned cells[2] = { 0, 0 };

    for (unsigned i = 0; i < turns; i++) {
        for (unsigned j = 900000; j < i; j++) // @open
            cells[j & 1] = 7;
    }
    return cells[1] != 0 ? 1 : 0; // @open
}

static int from_a_copy(unsigned turns)
{
    unsigned cells[4] = { 0 }, copy[4] = { 0 };

    for (unsigned i = 0; i < turns; i++) {
        memcpy(copy + 1, cells, 2 * sizeof *cells);
        cells[1] = i == 900000; // @open
    }
    return copy[2] != 0 ? 1 : 0; // @open
}

int drift(int which, unsigned turns)
{
    switch (which) {
    case 0: return parity(turns);
    case 1: return thirds(turns);
    case 2: return through_a_pointer(turns);
    case 3: return by_the_library(turns);
    case 4: return in_an_inner_loop(turns);
    case 5: return from_a_copy(turns);
    }
    return 0;
}
