// A function that an attribute defines needs no stub, and what it leads to is part of the unit.
// seacoral: --entrypoint run
// labels: 6
// findings: none
int mode;

int fallback(void) { return mode == 5 ? 1 : 0; }
int handler(void) __attribute__((alias("fallback")));

static int chosen(int value) { return value & 1; }
static int (*resolve(void))(int) { return chosen; }
int pick(int value) __attribute__((ifunc("resolve")));

int run(int value)
{
    if (handler())
        return 2;
    return pick(value) ? 1 : 0;
}
