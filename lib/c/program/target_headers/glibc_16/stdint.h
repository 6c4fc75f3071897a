/* With this folder, glibc's headers stand in for those of a target whose int has 16 bits. Clang's
 * own <stdint.h> knows that target's types, and is used when there is said to be no library. */
#pragma push_macro("__STDC_HOSTED__")
#undef __STDC_HOSTED__
#define __STDC_HOSTED__ 0
#include_next <stdint.h>
#pragma pop_macro("__STDC_HOSTED__")
