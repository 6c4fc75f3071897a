// gcc evaluates arguments from the right, so its build of this takes the first branch.
// seacoral: --entrypoint is_descending
// report: C leaves the order of these operands open
struct reader { unsigned char at; };

static unsigned char next(struct reader *reader) { return reader->at++; }
static int minus(unsigned char a, unsigned char b) { return a - b; }

int is_descending(void)
{
    struct reader reader = {0};
    if (minus(next(&reader), next(&reader)) > 0) // @beyond
        return 1;
    return 0;
}
