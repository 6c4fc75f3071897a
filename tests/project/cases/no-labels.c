// A function with no branch gets a test all the same.
// seacoral: --entrypoint scaled
// labels: 0
// suite: SC_CHECK_UINT(result,
unsigned scaled(const unsigned *value, unsigned divisor)
{
    return *value / divisor; // @precondition division-by-zero
}
