// With this flag, signed and pointer arithmetic wrap around.
// seacoral: --entrypoint wraps --c-pre-processor-flags=-fno-strict-overflow
static int sum(int x) { return x + 1 < x ? 1 : 0; } // @open

static int far_below(long step)
{
    static char place[4];
    if (step > -(1L << 60))
        return 0;
    return place + step > place ? 1 : 0; // @open @may-fault
}

int wraps(int which, int x, long step) { return which ? sum(x) : far_below(step); }
