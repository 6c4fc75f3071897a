// Operations on one line are one finding, yet each has a test of its own.
// seacoral: --entrypoint ratio --criterion RTE
// labels: 3
// says: rte: 3 tests

unsigned ratio(unsigned a, unsigned b, unsigned c, unsigned d)
{
    return a / b + a / (c - 1234567) + a % (d ^ 99); // @precondition division-by-zero
}
