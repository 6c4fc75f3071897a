// C fixes only the sign of a comparison. The sanitizers give -1 where glibc gives -16.
// seacoral: --entrypoint order_of --non-null word --non-null out
// suite: SC_CHECK(result < 0);
// suite: SC_CHECK(out->backwards > 0);
// suite: SC_CHECK(last < 0);
// suite: SC_CHECK_INT(out->is_before, 1);
// suite: ranked(?, 1)
// suite-lacks: SC_CHECK_INT(result, -
// suite-lacks: out->shifted, 99
// suite-lacks: out->narrow, -
#include <string.h>
#include <strings.h>

struct order { int backwards; int is_before; int shifted; signed char narrow; };

int last;
void ranked(int order, int is_before);

int order_of(const char *word, struct order *out)
{
    int (*compare)(const char *, const char *) = strcasecmp;
    if (strcmp(word, "quit") >= 0)
        return 0;
    out->backwards = -strncmp(word, "quit", 4);
    out->is_before = strcmp(word, "quit") < 0;
    out->shifted = 100 + __builtin_strcmp(word, "quit");
    out->narrow = (signed char)memcmp("a", "z", 1);
    last = compare("A", "q");
    ranked(strcmp(word, "quit"), out->is_before);
    return strcmp(word, "quit");
}
