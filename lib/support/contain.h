/* Keeps code under test from touching anything outside its own process and folder (Linux). */
#ifndef SEACORAL_LIB_SUPPORT_CONTAIN_H_
#define SEACORAL_LIB_SUPPORT_CONTAIN_H_

/* Elsewhere, sc_contain always fails. */
#if defined(__linux__) && \
    (defined(__i386__) || (defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))))
#if __has_include(<linux/landlock.h>)
#define SC_CAN_CONTAIN
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
  /* No network, no administration, and no writing except under the current folder. On a kernel
   * without Landlock, no writing to files at all. */
  SC_CONTAIN_SYSTEM = 1,
  /* No signal to any process but this one. */
  SC_CONTAIN_SIGNALS = 2,
  /* No other program is run. */
  SC_CONTAIN_PROGRAMS = 4,
  /* No new process, though threads may start. A search would repeat a fork without end. */
  SC_CONTAIN_FORKS = 8,
  /* What code under test gets on top of SC_CONTAIN_SYSTEM. */
  SC_CONTAIN_PROCESS = SC_CONTAIN_SIGNALS | SC_CONTAIN_PROGRAMS | SC_CONTAIN_FORKS
};

/* Applies these limits for good, to this process and all that it starts. A forbidden call fails
 * with an error. Returns 0, or -1 with errno set; the caller must not go on after that. */
int sc_contain(unsigned limits);

#ifdef __cplusplus
}
#endif

#endif /* SEACORAL_LIB_SUPPORT_CONTAIN_H_ */
