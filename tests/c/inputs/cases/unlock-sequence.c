// Three calls in order, with values that only a solver finds.
// seacoral: --entrypoint unlock
#include <stdint.h>

int unlock(uint32_t key)
{
    static uint32_t stage, last;

    if (stage == 0 && key * 2654435761u == 0x1badb002u)
        stage = 1;
    else if (stage == 1 && key * 40503u + last == 0x0ddba115u)
        stage = 2;
    else if (stage == 2 && (key ^ last) * 97u == 0x5eedf00du)
        return 1;
    else
        stage = 0;
    last = key;
    return 0;
}
