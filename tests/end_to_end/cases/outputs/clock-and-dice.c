// seacoral: --entrypoint draw
// suite: SC_CHECK_NEXT_CALL("rand()");
// suite: only has to end cleanly
// suite: SC_CHECK_INT(result, 7);
#include <stdlib.h>
#include <time.h>

long draw(int source)
{
    static const char faces[6] = "123456";
    struct timespec now;
    if (source == 1) return time(NULL) > 86400;
    if (source == 2) return faces[rand() % 6];
    if (source == 3) return clock();
    if (source == 4) return clock_gettime(CLOCK_MONOTONIC, &now) + now.tv_nsec;
    return 7;
}
