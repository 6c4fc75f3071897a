// A call through a pointer has the effects of whatever it may lead to.
// seacoral: --entrypoint is_descending
// report: C leaves the order of these operands open
static unsigned char at;

static unsigned char next(void) { return at++; }
static int minus(unsigned char a, unsigned char b) { return a - b; }

int is_descending(void)
{
    unsigned char (*take)(void) = next;

    at = 0;
    if (minus(take(), take()) > 0) // @beyond
        return 1;
    return 0;
}
