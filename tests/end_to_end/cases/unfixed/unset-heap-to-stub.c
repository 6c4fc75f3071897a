// What realloc adds to a block is unset. A test must not expect it to reach a stub as any one value.
// seacoral: --entrypoint announce_last
// suite: announce(?)
#include <stdlib.h>

void announce(void *item);

int announce_last(unsigned char count)
{
    if (count == 0 || count > 4)
        return -1;
    void **items = realloc(NULL, 400 * sizeof *items);
    if (items == NULL)
        return -2;
    items[0] = NULL;
    if (count > 1)
        announce(items[count * 64]);
    free(items);
    return count;
}
