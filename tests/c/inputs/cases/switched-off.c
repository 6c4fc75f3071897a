// The order of the calls bars proofs, but not in a block that no compiler can enter.
// seacoral: --entrypoint mix
#define USES_TABLE 0

static int state;
static int next(void) { return ++state & 7; }

int mix(int n)
{
    state = 0;
    if (USES_TABLE) {
        if (n > 3) // @dead 2
            return 0;
    }
    return next() - next();
}
