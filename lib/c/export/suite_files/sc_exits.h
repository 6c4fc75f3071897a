/* For tests whose call ends in exit. */
#ifndef SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_EXITS_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_EXITS_H_

#include <setjmp.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SC_MAY_EXIT(call)                            \
  do {                                               \
    if (setjmp(*sc_await_exit()) == 0) (void)(call); \
  } while (0)
#define SC_CHECK_EXITS(call, status)           \
  do {                                         \
    SC_MAY_EXIT(call);                         \
    sc_check_exit(__FILE__, __LINE__, status); \
  } while (0)

jmp_buf* sc_await_exit(void);
void sc_check_exit(const char* file, int line, int status);

#ifdef __cplusplus
}
#endif

#endif /* SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_EXITS_H_ */
