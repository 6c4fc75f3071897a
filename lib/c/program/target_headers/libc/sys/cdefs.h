#include_next <sys/cdefs.h>

#ifdef SC_VENDOR_KEYWORDS /* To such a compiler it may also stand before `struct`. */
#undef __packed
#endif
