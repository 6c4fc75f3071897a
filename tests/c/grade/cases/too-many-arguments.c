// A call that takes more arguments than its test passes is no test.
// seacoral: --entrypoint nth_is_set
#include <stdarg.h>

int nth_is_set(unsigned char count, ...)
{
    va_list arguments;
    va_start(arguments, count);
    const char *last = 0;
    for (int i = 0; i < count % 12; i++)
        last = va_arg(arguments, const char *);
    va_end(arguments);
    if (count % 12 > 8) // @beyond
        return last != 0 ? *last : 0; // @beyond 2
    return 0;
}
