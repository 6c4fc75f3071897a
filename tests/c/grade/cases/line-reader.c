// A callback in the shape of fgets delivers a terminated string.
// seacoral: --entrypoint first_word_length --non-null reader
// findings: none
#include <string.h>

size_t first_word_length(char *(*reader)(char *, int, void *))
{
    char line[8];
    if (reader(line, sizeof line, NULL) == NULL)
        return 0;
    return strlen(line) > 3 ? 3 : 1;
}
