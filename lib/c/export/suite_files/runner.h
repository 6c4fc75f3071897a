/* Between a `main` and what runs the tests: run_forked.c or run_in_place.c. */
#ifndef SEACORAL_LIB_C_EXPORT_SUITE_FILES_RUNNER_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_FILES_RUNNER_H_

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "test.h"

enum sc_result { SC_PASSED, SC_FAILED, SC_SKIPPED };

/* The message says how the test ended, and lasts until the next one. */
enum sc_result sc_run(const struct sc_test* test, const char** message);

/* From now on, the process can change nothing outside this folder. NULL if none could be made. */
void sc_confine(const char* folder);

/* Arguments, if there are any, name the tests to run. */
static __inline__ int sc_is_chosen(const struct sc_test* test, int argc, char** argv) {
  for (int i = 1; i < argc; i++) {
    if (strcmp(argv[i], test->name) == 0) return 1;
  }
  return argc <= 1;
}

#ifdef __cplusplus
}
#endif

#endif /* SEACORAL_LIB_C_EXPORT_SUITE_FILES_RUNNER_H_ */
