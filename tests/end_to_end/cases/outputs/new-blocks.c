// seacoral: --entrypoint build
// suite: SC_CHECK_TEXT(result->name, "even");
// suite: SC_CHECK_ARRAY(result->squares, 3, {0, 1, 4});
// suite: SC_CHECK_INT(sc_blocks_gained(), 3);
#include <stdlib.h>
#include <string.h>

struct table { char *name; const char *unit; int *squares; int (*order)(const char *, const char *); };

struct table *build(unsigned char count)
{
    if (count < 3 || count > 9) return NULL;
    struct table *table = malloc(sizeof *table);
    table->name = strdup(count % 2 ? "odd" : "even");
    table->unit = "a \"b\"??/\n";
    table->order = strcmp;
    table->squares = malloc(count * sizeof *table->squares);
    for (int i = 0; i < count; i++) table->squares[i] = i * i;
    return table;
}
