/* What the files of the support code share. */
#ifndef SEACORAL_LIB_C_EXPORT_SUITE_FILES_RUNNER_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_FILES_RUNNER_H_

#include "call_log.h"
#include "sc_suite.h"

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__linux__) || defined(__unix__)
#define SC_HAS_POSIX
#endif

#ifdef SC_HAS_LITTLE_RAM
#define SC_MESSAGE_SIZE 192
#else
#define SC_MESSAGE_SIZE 1024
#endif

enum sc_result { SC_PASSED, SC_FAILED, SC_SKIPPED };

/* The message says how the test ended, and lasts until the next one. */
enum sc_result sc_run(const struct sc_test* test, const char** message);
enum sc_result sc_run_forked(const struct sc_test* test, const char** message);
enum sc_result sc_run_in_place(const struct sc_test* test, const char** message);

/* Ends a test that cannot run here. */
__attribute__((__noreturn__)) void sc_skip(const char* why);

/* Makes this the current test, with no watch on its signals. With no reporter there is none. */
void sc_begin(sc_reporter* report, const char* file, int line);

/* Of processor time, after which a test hangs. */
double sc_patience(void);

/* From now on, the process can change nothing outside this folder. NULL if none could be made. */
void sc_confine(const char* folder);

/* Fails the test if the code has written past the end of a block. */
void sc_check_blocks(void);
void sc_release_blocks(void);
void sc_forget_interrupts(void);

#ifdef __cplusplus
}
#endif

#endif /* SEACORAL_LIB_C_EXPORT_SUITE_FILES_RUNNER_H_ */
