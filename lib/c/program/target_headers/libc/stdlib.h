/* avr-libc's itoa and its like call another function when an optimizer knows the radix. */
#define __builtin_constant_p(value) 0
#include_next <stdlib.h>
#undef __builtin_constant_p
