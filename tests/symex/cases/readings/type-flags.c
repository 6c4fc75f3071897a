// Each condition can hold only because a flag changes a type.
// seacoral: --entrypoint differs --c-pre-processor-flags=-fshort-wchar,-fshort-enums,-funsigned-char,-fpack-struct
#include <stddef.h>

enum colour { RED, GREEN };
struct record { char tag; int value; };

int differs(unsigned short number)
{
    if ((wchar_t)(number + 1) == 0)
        return 1;
    if ((enum colour)(number | 256) == RED)
        return 2;
    if ((char)number > 127)
        return 3;
    return number % 8 >= sizeof(struct record) ? 4 : 0;
}
