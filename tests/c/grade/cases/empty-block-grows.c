// What realloc adds to an empty input is unset, so no test may expect a value there.
// seacoral: --entrypoint grow --array-size-mapping *items:size --non-null items
#include <stdlib.h>

int grow(unsigned char **items, size_t size)
{
    if (*items == NULL || size > 0)
        return 0;
    unsigned char *more = realloc(*items, 4);
    if (more != NULL)
        *items = more;
    return more != NULL;
}
