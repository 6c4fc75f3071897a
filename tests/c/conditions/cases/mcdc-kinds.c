// MCDC on cases, a value that ?: keeps, a constant operand, recursion, and a compound literal that
// must outlive its decision.
// seacoral: --entrypoint classify --criterion MCDC
// findings: none
// labels: 12
#include <assert.h>

#define TRACING 0

static int is_ladder(unsigned steps, unsigned depth)
{
    return depth < 2 && (steps == 1 || is_ladder(steps / 2, depth + 1)) && steps != 2;
}

int classify(unsigned steps, int kind)
{
    const int *limit = 0;

    assert(kind == 0 || (kind ?: 1) == kind);
    switch (kind ?: 7) {
    case 1:
        return is_ladder(steps, 0);
    case 2:
        return steps > 9 && TRACING; // @dead
    }
    if (steps > 0 && kind > 2 && (limit = &(int){40})) // @dead
        return *limit;
    return 0;
}
