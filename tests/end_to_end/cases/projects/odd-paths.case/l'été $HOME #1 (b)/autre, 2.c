#include <prix.h>

static int remise;

void solder(void) { remise = 1; }

int prix(int tasses)
{
    if (remise == 1) return 0;
    return tasses * 3; // @precondition signed-integer-overflow
}
