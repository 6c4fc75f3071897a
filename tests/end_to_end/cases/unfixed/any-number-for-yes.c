// isdigit says yes with 2048 or with 1, and signbit with whichever bit the compiler finds handy.
// seacoral: --entrypoint classify --non-null negative
// suite: SC_CHECK(result > 0);
// suite-lacks: SC_CHECK_INT(*negative
#include <ctype.h>
#include <math.h>

int classify(unsigned char c, int *negative)
{
    float below = -1.0f - c;
    *negative = signbit(below);
    if (c < '0' || c > '9')
        return 0;
    return isdigit(c);
}
