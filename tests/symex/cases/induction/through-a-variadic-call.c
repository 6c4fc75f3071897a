// The named argument keeps its value, and a pointer among the others may be written through.
// seacoral: --entrypoint send_all
#include <stdarg.h>

static int emit(int level, ...)
{
    va_list list;
    va_start(list, level);
    *va_arg(list, int *) = 1;
    va_end(list);
    if (level > 3) // @dead
        return 0;
    return level;
}

int send_all(unsigned short count)
{
    int was_sent = 0;
    for (unsigned i = 0; i < count; i++) {
        if (i == 3000)
            emit(2, &was_sent);
    }
    if (was_sent)
        return 1;
    return 0;
}
