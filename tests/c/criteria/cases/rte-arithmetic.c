// RTE covers an operation with a test that faults there, or proves it safe.
// seacoral: --entrypoint scale --criterion RTE
// labels: 9
#include <assert.h>
#include <seacoral/annots.h>

int scale(int value, int divisor, unsigned char bits, short small)
{
    assert(bits != 200);            // @precondition assertion-failure
    int quotient = value / 2;
    int twice = small * 2;          // @dead
    if (divisor > 0)
        quotient = value / divisor; // @dead
    if (bits == 40)
        return value % divisor;     // @finding division-by-zero|signed-integer-overflow
    if (bits == 41)
        return -value;              // @precondition signed-integer-overflow
    if (bits == 42)
        quotient++;                 // @precondition signed-integer-overflow
    sc_assert(twice != 7);          // @dead
    sc_assert(twice != 8);          // @precondition assertion-failure
    return quotient ^ (int)(1u << bits); // @precondition invalid-shift
}
