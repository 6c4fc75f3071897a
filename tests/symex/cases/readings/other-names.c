// An alias is the same variable, and an ifunc is whatever its resolver picks.
// seacoral: --entrypoint run
static int count;
extern int total __attribute__((alias("count")));

static int chosen(void) { return 7; }
static int (*resolve(void))(void) { return chosen; }
int pick(void) __attribute__((ifunc("resolve")));

static int through_alias(int value)
{
    count = 1;
    total = value;
    return count == 2 ? 1 : 0; // @open
}

static int through_ifunc(void) { return pick() == 7 ? 1 : 0; } // @open

int run(int which) { return which ? through_alias(which) : through_ifunc(); }
