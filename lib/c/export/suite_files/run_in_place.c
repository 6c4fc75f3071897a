/* Runs a test in the program's one process. It needs only ISO C, so that it can run on a target,
 * where a fault or a hang ends the whole program. */
#include <setjmp.h>
#include <stdio.h>

#include "runner.h"

static jmp_buf test_end;
static char last_words[SC_MESSAGE_SIZE + 64];

static void end_in_place(const char* file, int line, const char* message) {
  if (last_words[0] == '\0')
    snprintf(last_words, sizeof last_words, "%s:%d: %s\n", file, line, message);
  longjmp(test_end, sc_is_skipped ? SC_SKIPPED : SC_FAILED);
}

enum sc_result sc_run_in_place(const struct sc_test* test, const char** message) {
  static enum sc_result result;
  result = SC_PASSED;
  last_words[0] = '\0';
  switch (setjmp(test_end)) {
    case SC_FAILED:
      result = SC_FAILED;
      break;
    case SC_SKIPPED:
      result = SC_SKIPPED;
      break;
    default:
      sc_set_up(end_in_place);
      sc_watch(sc_suite.file, (int)test->line);
      test->run();
  }
  sc_tear_down();
  *message = last_words;
  return result;
}
