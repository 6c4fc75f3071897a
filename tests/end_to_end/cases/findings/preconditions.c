// seacoral: --entrypoint serve
// report: assume = [\"cell != 0\"]
// report: trust = [\"row\"]
// report: colour >= RED && colour <= BLUE
// report: assume = [\"cursor >= 0\", \"cursor <= 2\"]
// report: assume = [\"how != 99\"]
#include <assert.h>

enum colour { RED, GREEN, BLUE };
static const int weights[3] = {1, 2, 3};
static int cursor;

int serve(int how, const int *cell, const int *row, enum colour colour)
{
    assert(how != 99); // @precondition assertion-failure @open
    if (how == 1) return *cell; // @precondition invalid-memory-address
    if (how == 2 && row) return row[100 * (colour == BLUE)]; // @precondition heap-buffer-overflow
    if (how == 3) return weights[colour]; // @precondition index-out-of-bounds
    if (how == 4) return weights[cursor]; // @precondition index-out-of-bounds
    cursor = 1;
    return 0;
}
