// `blocks` counts 16 bytes at a time, so it is not the array's length.
// seacoral: --entrypoint fold
#include <stddef.h>

unsigned fold(const unsigned char *data, size_t blocks)
{
    unsigned sum = 0;
    for (; blocks > 0; blocks--, data += 16) // @open
        sum += data[15]; // @precondition heap-buffer-overflow
    return sum;
}
