// A handle points just past its header. Only the library's own constructor makes one.
// seacoral: --entrypoint text_add
#include <stdlib.h>
#include <string.h>

struct header {
    unsigned length, capacity;
};

char *text_new(unsigned char capacity)
{
    struct header *h = calloc(1, sizeof *h + capacity + 1u);

    if (h == NULL)
        return NULL;
    h->capacity = capacity;
    return (char *)(h + 1);
}

int text_add(char *text, char c)
{
    struct header *h = (struct header *)text - 1;

    if (h->length == h->capacity)
        return 0;
    text[h->length++] = c;
    return h->length > 2 ? 2 : 1;
}

void text_free(char *text)
{
    if (text != NULL)
        free((struct header *)text - 1);
}
