// What is kept never outruns what is read.
// seacoral: --entrypoint count_kept --array-size-mapping bytes:size
#include <stddef.h>

size_t count_kept(const unsigned char *bytes, size_t size)
{
    size_t kept = 0;
    size_t read = 0;

    for (; read < size; read++) {
        if (bytes[read] != ' ')
            kept++;
    }
    if (kept > read) // @dead
        return 0;
    return kept;
}
