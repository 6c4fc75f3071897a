// The function goes by `size`, so that is the packet's length though nobody stated it. The output
// comes after it, and has none.
// seacoral: --entrypoint unescape --max-ptr-array-length 80
// report: it runs out of `packet', though the code goes by `size'
#include <stddef.h>

size_t unescape(const unsigned char *packet, size_t size, unsigned char *out)
{
    size_t count = 0;
    for (size_t at = 0; at < size; at++) {
        unsigned char byte = packet[at];
        if (byte == 0xDB)
            byte = packet[++at] ^ 0x20; // @finding heap-buffer-overflow
        out[count++] = byte;
    }
    return count;
}
