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
  /* No network, no administration, and no writing except under the current folder. */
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

/* On a kernel without Landlock, each call that writes to a file waits for a guard's answer. */
struct sc_write_guard {
  int requests; /* A descriptor, or -1 if no guard is needed. */
  char folder[4096];
};

/* Applies these limits for good, to this process and all that it starts. A forbidden call fails
 * with an error. SC_CONTAIN_SYSTEM fills in `guard`, for sc_start_write_guard; other limits need
 * none. Returns 0, or -1 with errno set; the caller must not go on after that. */
int sc_contain(unsigned limits, struct sc_write_guard* guard);

/* Starts a thread that gives Landlock's answers. It must be in the contained process or in one of
 * its ancestors, and `guard` must outlive it. Returns 0, or -1 with errno set. */
int sc_start_write_guard(struct sc_write_guard* guard);

/* What the filter and the guard both know of a call that writes. */
enum sc_writing { SC_OPENS, SC_CREATES, SC_MAKES_FOLDER, SC_MAKES_LINK, SC_REMOVES, SC_RENAMES };
struct sc_writing_call {
  int number;
  enum sc_writing kind;
  int takes_folders; /* A descriptor comes before each path, as for openat. */
};
const struct sc_writing_call* sc_find_writing_call(unsigned architecture, int number);

/* A guard answers EALREADY to an openat in this folder, which shows that it is there. */
enum { SC_GUARD_PROBE = -0x5c5c };

#ifdef __cplusplus
}
#endif

#endif /* SEACORAL_LIB_SUPPORT_CONTAIN_H_ */
