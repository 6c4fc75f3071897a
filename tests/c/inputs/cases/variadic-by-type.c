// Each further argument has the type that the code takes it as.
// seacoral: --entrypoint total
#include <stdarg.h>
#include <string.h>

struct point { int x, y; };

static int total_of(const char *kinds, va_list values)
{
    int sum = 0;

    for (; *kinds && sum < 9; kinds++) {
        if (*kinds == 's' && strcmp(va_arg(values, const char *), "on") == 0) // @may-fault
            sum += 1;
        else if (*kinds == 'p' && va_arg(values, struct point *)->y == 7) // @may-fault
            sum += 2;
        else if (*kinds == 'q' && va_arg(values, long long) < -5)
            sum += 3;
        else if (*kinds == 'f' && va_arg(values, double) > 2.5)
            sum += 4;
    }
    return sum;
}

int total(const char *kinds, ...)
{
    va_list values, again;

    va_start(values, kinds);
    va_copy(again, values);
    int first = total_of(kinds, values), second = total_of(kinds, again); // @may-fault
    va_end(again);
    va_end(values);
    return first + second;
}
