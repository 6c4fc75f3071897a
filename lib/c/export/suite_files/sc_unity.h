/* Joins the support code to Unity. */
#ifndef SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_UNITY_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_UNITY_H_

#include <unity.h>

#include "sc_suite.h"

/* Tells Ceedling of a file to link. Unity has it from version 2.6 on. */
#ifndef TEST_SOURCE_FILE
#define TEST_SOURCE_FILE(name)
#endif

static inline void sc_fail_in_unity(const char* file, int line, const char* message) {
  (void)file;
  if (sc_is_skipped) UNITY_TEST_IGNORE(line, message);
  UNITY_TEST_FAIL(line, message);
}

static inline void sc_set_up_unity(void) {
  sc_set_up(sc_fail_in_unity);
  sc_watch(Unity.TestFile, (int)Unity.CurrentTestLineNumber);
}

/* For a `main` that has argc and argv. */
#define RUN_TEST_IF_CHOSEN(name) \
  if (sc_is_chosen(#name, argc, argv)) RUN_TEST(name)

#endif /* SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_UNITY_H_ */
