// A failing strdup still reads its text, and a block of no bytes has no first one.
// seacoral: --entrypoint initial
#include <stdlib.h>
#include <string.h>

int initial(const char *name, unsigned char room)
{
    char *copy = strdup(name); // @may-fault
    if (copy == NULL)
        return -1;
    char *block = malloc(room);
    if (block != NULL)
        block[0] = copy[0]; // @may-fault
    free(block);
    free(copy);
    return 0;
}
