// What the C standard fixes for every locale still gives proofs.
// seacoral: --entrypoint classify
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

int classify(int which, unsigned char c)
{
    switch (which) {
    case 0: return isdigit(c | 0x80) ? 1 : 0; // @dead
    case 1: return (isxdigit)(c | 0x80) ? 1 : 0; // @dead
    case 2: return isalpha('a' + c % 26) ? 1 : 0; // @dead
    case 3: return (isalpha)('0' + c % 10) ? 1 : 0; // @dead
    case 4: return isspace('\t' + c % 5) ? 1 : 0; // @dead
    case 5: return tolower('a' + c % 26) < 'a' ? 1 : 0; // @dead
    case 6: return atoi(" -12") == -12 ? 1 : 0; // @dead
    case 7: return strcasecmp("Ab", "Ab") == 0 ? 1 : 0; // @dead
    }
    return 0;
}
