// seacoral: --entrypoint half_set --non-null out
// suite: SC_CHECK_INT(result.set, 1);
// suite-lacks: result.unset
// suite-lacks: _INT(out->copy.unset
// suite-lacks: out->block->unset
// suite-lacks: (out->address
#include <stdint.h>
#include <stdlib.h>

struct pair { int set; int unset; double unset_real; char unset_text[4]; char *unset_pointer; unsigned unset_bits : 5; };
struct out { struct pair copy; struct pair *block; uintptr_t address; };

struct pair half_set(struct out *out, int flag)
{
    struct pair local;
    local.set = flag ? 1 : 2;
    out->copy = local;
    out->block = malloc(sizeof *out->block);
    out->block->set = 3;
    out->address = (uintptr_t)out->block;
    return local;
}
