// An access is safe only if no legal call makes it fault, with a null or short input either.
// seacoral: --entrypoint look_up --criterion RTE --array-size-mapping a:n
// seacoral: --max-ptr-array-length 4
#include <stddef.h>

struct entry { int slots[4]; int key; };

static const int table[8] = {1, 2, 3};

int look_up(int which, const struct entry *entry, const int *a, size_t n, size_t i, int *lone,
            const int row[static 4])
{
    int *inner = NULL;

    switch (which) {
    case 0:
        return entry->key;                    // @precondition invalid-memory-address
    case 1:
        return entry != NULL ? entry->key : 0; // @dead
    case 2:
        return i < 4 ? row[i] : 0;            // @dead
    case 3:
        return i <= n && n > 0 ? a[i] : 0;    // @finding heap-buffer-overflow
    case 4:
        return table[i & 7];                  // @dead
    case 5:
        return table[i & 8];                  // @finding index-out-of-bounds
    case 6:
        return lone != NULL ? lone[1] : 0;    // @precondition heap-buffer-overflow
    case 7: {
        int local = which;
        inner = &local;
    }
        return *inner;                        // @finding stack-use-after-scope
    case 8:
        return *lone++;                       // @precondition invalid-memory-address
    case 9: {
        int counts[8] = {0};
        return counts[i & 8]++;               // @finding stack-buffer-overflow @dead @open
    }
    }
    return 0;
}
