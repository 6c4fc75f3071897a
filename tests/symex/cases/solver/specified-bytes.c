// What an initializer names, and what memset clears, is known in spite of the gaps around it.
// seacoral: --entrypoint known
#include <string.h>

union small { unsigned char tag; unsigned long word; };
union whole { unsigned raw; unsigned char bytes[4]; };
struct padded { char tag; int value; };

int known(void)
{
    union small named = {0}, cleared;
    union whole whole = {0};
    struct padded padded = {0};
    memset(&cleared, 0, sizeof cleared);
    if (named.tag != 0) // @dead
        return 1;
    if (cleared.word != 0) // @dead
        return 2;
    if (whole.bytes[3] != 0) // @dead
        return 3;
    if (padded.value != 0) // @dead
        return 4;
    return 0;
}
