/* The headers of this folder go before those of a target's C library. They let its code link with
 * the host's library, and take its flash for ordinary memory. SC_CROSS_BUILD is defined where the
 * target's own library is linked. */
#undef __assert_func
#include_next <assert.h>

#if !defined(SC_CROSS_BUILD) && !defined(NDEBUG)
#undef assert
#define assert(holds) ((holds) ? (void)0 : __assert_fail(#holds, __FILE__, __LINE__, __func__))
#define __assert_func(file, line, function, text) __assert_fail(text, file, line, function)
__attribute__((__noreturn__)) void __assert_fail(const char*, const char*, unsigned, const char*);
#endif
