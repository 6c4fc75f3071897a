/* Joins the support code to CMocka. */
#ifndef SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_CMOCKA_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_CMOCKA_H_

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* It needs all of those first. */
#include <cmocka.h>

#include "sc_suite.h"

/* Starts a test, so that a crash is reported with its line. */
#define SC_START(state) ((void)(state), sc_watch(__FILE__, __LINE__ - 2))

static inline void sc_fail_in_cmocka(const char* file, int line, const char* message) {
  if (sc_is_skipped) _skip(file, line);
  _assert_true(0, message, file, line);
}

static inline int sc_set_up_cmocka(void** state) {
  (void)state;
  sc_set_up(sc_fail_in_cmocka);
  return 0;
}

static inline int sc_tear_down_cmocka(void** state) {
  (void)state;
  sc_tear_down();
  return 0;
}

#define SC_UNIT_TEST(name) \
  cmocka_unit_test_setup_teardown(name, sc_set_up_cmocka, sc_tear_down_cmocka)

/* Leaves only the tests that the program's arguments name, if it has any, and runs them. */
static inline int sc_run_group(struct CMUnitTest* tests, size_t count, int argc, char** argv) {
  size_t chosen = 0;
  for (size_t i = 0; i < count; i++) {
    if (sc_is_chosen(tests[i].name, argc, argv)) tests[chosen++] = tests[i];
  }
  return _cmocka_run_group_tests(sc_suite.subject, tests, chosen, NULL, NULL) != 0 || chosen == 0;
}

#endif /* SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_CMOCKA_H_ */
