/* Runs the tests under Unity. UNITY_DIR names its folder. */
#if !__has_include(<unity.c>)
#error "Unity is not found: set UNITY_DIR to the absolute path of its folder"
#endif
#include <unity.c>

#include "runner.h"

static const struct sc_test* current;

void setUp(void) {}
void tearDown(void) {}

static void run(void) {
  const char* message = "";
  const enum sc_result result = sc_run(current, &message);
  if (result == SC_SKIPPED) TEST_IGNORE_MESSAGE(message);
  if (result == SC_FAILED) TEST_FAIL_MESSAGE(message);
}

int main(int argc, char** argv) {
  UnityBegin(sc_subject);
  for (current = sc_tests; current->name != NULL; current++) {
    if (sc_is_chosen(current, argc, argv)) UnityDefaultTestRun(run, current->name, 0);
  }
  return UnityEnd() != 0 || Unity.NumberOfTests == 0;
}
