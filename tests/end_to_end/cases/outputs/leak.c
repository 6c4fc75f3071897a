// A test that expected the leak would fail once it is mended.
// seacoral: --entrypoint probe
// labels: 0
// suite-lacks: sc_blocks_gained(), 1
#include <stdlib.h>

int probe(void)
{
    char *volatile block = malloc(4);
    return block != NULL;
}
