/* Runs the tests with no framework. */
#include <stdio.h>

#include "runner.h"

#ifdef __AVR__ /* The names are in flash. */
#define NAME "%S"
#else
#define NAME "%s"
#endif

int main(int argc, char** argv) {
  static const char* const words[] = {"ok  ", "FAIL", "skip"};
  int counts[] = {0, 0, 0};
  for (const struct sc_test* test = sc_tests; test->name != NULL; test++) {
    if (!sc_is_chosen(test->name, argc, argv)) continue;
    const char* message = "";
    const enum sc_result result = sc_run(test, &message);
    const int ok = result == SC_PASSED;
    if (test->signs != NULL) {
      printf("%s %s\n%s\n", ok ? "reproduced" : "NOT REPRODUCED", test->name, message);
    } else {
      printf("%s " NAME "\n%s", words[result], test->name, ok ? "" : message);
    }
    counts[result]++;
  }
  printf("%d passed, %d failed", counts[SC_PASSED], counts[SC_FAILED]);
  printf(counts[SC_SKIPPED] > 0 ? ", %d skipped\n" : "\n", counts[SC_SKIPPED]);
  return counts[SC_FAILED] > 0 || counts[SC_PASSED] + counts[SC_SKIPPED] == 0;
}
