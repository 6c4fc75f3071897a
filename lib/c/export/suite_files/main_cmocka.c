/* Runs, as a CMocka group, the tests that cannot use CMocka themselves. */
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* It needs all of those first. */
#include <cmocka.h>

#include "runner.h"

static void run(void** state) {
  /* The test's own process must not take CMocka's handlers with it. */
  static const int faults[] = {SIGFPE, SIGILL, SIGSEGV, SIGBUS, SIGSYS};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) signal(faults[i], SIG_DFL);
  const char* message = "";
  const struct sc_test* test = *state;
  const int passed = sc_run(test, &message) == SC_PASSED;
  _assert_true(passed, message, sc_suite.file, (int)test->line);
}

int main(int argc, char** argv) {
  size_t count = 0;
  while (sc_tests[count].name != NULL) count++;
  struct CMUnitTest* group = calloc(count + 1, sizeof *group);
  if (group == NULL) return 2;
  count = 0;
  for (const struct sc_test* test = sc_tests; test->name != NULL; test++) {
    if (!sc_is_chosen(test->name, argc, argv)) continue;
    group[count].name = test->name;
    group[count].test_func = run;
    group[count++].initial_state = (void*)(uintptr_t)test;
  }
  const int failed = _cmocka_run_group_tests(sc_suite.subject, group, count, NULL, NULL);
  free(group);
  return failed != 0 || count == 0;
}
