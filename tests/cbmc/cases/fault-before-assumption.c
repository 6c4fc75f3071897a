// The runs that meet these labels end before the assumption that would discard them.
// seacoral: --entrypoint share
#include <seacoral/annots.h>
#include <stdlib.h>

int share(int total, int parts)
{
    int step = 1;
    if (parts == 0) // @open
        step = 2;
    if (parts == 1) // @open
        abort(); // @precondition abort
    step += 1000 / parts; // @finding division-by-zero
    sc_assume(parts > 1);
    return step + (total & 1);
}
