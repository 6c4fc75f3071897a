#include_next <errno.h>

#ifndef SC_CROSS_BUILD
#undef errno
#define errno (*__errno_location())
int* __errno_location(void);
#endif
