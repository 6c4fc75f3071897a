#ifdef SC_CROSS_BUILD
#include_next <setjmp.h>
#elif !defined(SC_HAS_JMP_BUF)
#define SC_HAS_JMP_BUF
typedef long jmp_buf[40]; /* Room for the host's. */
#define setjmp(buffer) _setjmp(buffer)
__attribute__((__returns_twice__)) int _setjmp(jmp_buf buffer);
__attribute__((__noreturn__)) void longjmp(jmp_buf buffer, int value);
#endif
