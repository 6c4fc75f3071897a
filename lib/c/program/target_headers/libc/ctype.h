#include_next <ctype.h>

/* The macros read a table that only the target's library has. */
#ifndef SC_CROSS_BUILD
#undef isalnum
#undef isalpha
#undef isblank
#undef iscntrl
#undef isdigit
#undef isgraph
#undef islower
#undef isprint
#undef ispunct
#undef isspace
#undef isupper
#undef isxdigit
#undef tolower
#undef toupper
#endif
