// A function's static counter needs three calls in a row; what lies behind it is not uncoverable.
// seacoral: --entrypoint debounce
// labels: 6
// suite: SC_TIMES(

#define STABLE_CALLS 3

enum event { NOTHING, SHORT_PRESS, LONG_PRESS };

enum event debounce(_Bool pressed, unsigned held_ms)
{
    static unsigned streak;

    if (!pressed) {
        streak = 0;
        return NOTHING;
    }
    if (++streak < STABLE_CALLS)
        return NOTHING;
    streak = 0;
    return held_ms >= 1000 ? LONG_PRESS : SHORT_PRESS;
}
