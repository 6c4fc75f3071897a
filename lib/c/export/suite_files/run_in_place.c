/* Runs each test in the program's one process, with ISO C alone, so that it can run on a target.
 * Link with --wrap=exit, --wrap=_exit and --wrap=_Exit. A fault or a hang ends the whole program.
 */
#ifdef __linux__
#define _GNU_SOURCE
#endif

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "runner.h"

enum { RETURNED, EXITED, FAILED, SKIPPED };

static jmp_buf ending;
static int is_running;
static int exit_status;
static char output[512];

static void contain(void) {
#ifdef __linux__
  static int is_contained;
  char pattern[] = "scratch-XXXXXX";
  if (!is_contained) sc_confine(mkdtemp(pattern));
  is_contained = 1;
#endif
}

#define WRAP(name)                                          \
  __attribute__((noreturn)) void __real_##name(int status); \
  __attribute__((noreturn)) void __wrap_##name(int status); \
  void __wrap_##name(int status) {                          \
    if (!is_running) __real_##name(status);                 \
    exit_status = status & 0xFF;                            \
    longjmp(ending, EXITED);                                \
  }

WRAP(exit)
WRAP(_exit)
WRAP(_Exit)

void sc_fail(const char* format, ...) {
  va_list arguments;
  sc_fail_allocations(0, 0);
  va_start(arguments, format);
  vsnprintf(output, sizeof output, format, arguments);
  va_end(arguments);
  longjmp(ending, FAILED);
}

void sc_skip(const char* why) {
  snprintf(output, sizeof output, "%s\n", why);
  longjmp(ending, SKIPPED);
}

static int attempt(const struct sc_test* test) {
  switch (setjmp(ending)) {
    case EXITED:
      return EXITED;
    case FAILED:
      return FAILED;
    case SKIPPED:
      return SKIPPED;
    default:
      test->run();
      return RETURNED;
  }
}

enum sc_result sc_run(const struct sc_test* test, const char** message) {
  contain();
  sc_forget_blocks();
  sc_restore();
  is_running = 1;
  const int end = attempt(test);
  is_running = 0;
  sc_fail_allocations(0, 0);
  *message = output;
  if (end == FAILED) return SC_FAILED;
  if (end == SKIPPED) return SC_SKIPPED;
  if (end == RETURNED) {
    *message = "The call returned.\n";
    return test->ending < 0 ? SC_PASSED : SC_FAILED;
  }
  snprintf(output, sizeof output, "The test exited with status %d.\n", exit_status);
  return test->ending == SC_ENDS_CLEANLY || test->ending == exit_status ? SC_PASSED : SC_FAILED;
}
