/* Runs, under Unity, the tests that cannot use Unity themselves. */
#include <unity.h>

#include "runner.h"

static const struct sc_test* current;

void setUp(void) {}
void tearDown(void) {}

static void run(void) {
  const char* message = "";
  const enum sc_result result = sc_run(current, &message);
  if (result == SC_SKIPPED) UNITY_TEST_IGNORE(current->line, message);
  if (result == SC_FAILED) UNITY_TEST_FAIL(current->line, message);
}

int main(int argc, char** argv) {
  UnityBegin(sc_suite.file);
  for (current = sc_tests; current->name != NULL; current++) {
    if (sc_is_chosen(current->name, argc, argv))
      UnityDefaultTestRun(run, current->name, (int)current->line);
  }
  return UnityEnd() != 0 || Unity.NumberOfTests == 0;
}
