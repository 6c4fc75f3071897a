// seacoral: --entrypoint compute
// suite: int index = -1;
// Floating-point division by zero, NULL + 0, an empty copy from NULL, a leak and a huge malloc are
// not findings.
#include <stdlib.h>
#include <string.h>

int compute(int how, int index, double real)
{
    static const int table[4] = {1, 2, 3, 4};
    char *none = NULL;
    char byte = 0;
    if (how == 1) return 1 << index; // @precondition invalid-shift
    if (how == 2 && index < 4) return table[index]; // @finding index-out-of-bounds
    if (how == 3) return (int)real; // @precondition float-cast-overflow
    if (how == 4) return real / 0.0 > 1;
    if (how == 5) memcpy(&byte, none + byte, (size_t)byte);
    if (how == 6) *(volatile char *)malloc(1) = 1;
    if (how == 7) {
        void *volatile huge = malloc((size_t)1 << 60);
        return huge == NULL;
    }
    return byte;
}
