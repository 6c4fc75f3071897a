/* Tests hand generated text to whatever the code calls, so they run as contained as when they were
 * found. -DSC_UNCONTAINED turns that off. */
#include "runner.h"

#if defined(SC_HAS_POSIX) && !defined(SC_UNCONTAINED)
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "contain.h"

#define MOST_MEMORY ((rlim_t)3 << 30)
#define MOST_FILE_SIZE ((rlim_t)256 << 20)

#ifdef SC_CAN_CONTAIN
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>

/* What writes the counters of a build for coverage: Clang's two kinds, and gcc's. */
int __llvm_profile_dump(void) __attribute__((weak));
void __gcov_dump(void) __attribute__((weak));
void __gcov_exit(void) __attribute__((weak));

static char home[4096];
static sem_t test_ended;
static pthread_t writer;

static void* write_coverage(void* unused) {
  while (sem_wait(&test_ended) != 0) continue;
  if (chdir(home) != 0) return unused;
  if (__llvm_profile_dump != NULL) __llvm_profile_dump();
  if (__gcov_dump != NULL) {
    __gcov_dump();
  } else if (__gcov_exit != NULL) {
    __gcov_exit();
  }
  return unused;
}

static void await_coverage(void) {
  sem_post(&test_ended);
  pthread_join(writer, NULL);
}

/* Containment binds a thread and those that it starts. So one that is started first, and runs none
 * of the code under test, can still write coverage data wherever the build wants it. */
static void start_coverage_writer(void) {
  sigset_t all;
  sigset_t before;
  if (__llvm_profile_dump == NULL && __gcov_dump == NULL && __gcov_exit == NULL) return;
  if (getcwd(home, sizeof home) == NULL || sem_init(&test_ended, 0, 0) != 0) return;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  if (pthread_create(&writer, NULL, write_coverage, NULL) == 0) atexit(await_coverage);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}
#else
static void start_coverage_writer(void) {}
#endif /* SC_CAN_CONTAIN */

void __sanitizer_set_death_callback(void (*callback)(void)) __attribute__((weak));

static void limit(int resource, rlim_t most) {
  struct rlimit bounds;
  if (getrlimit(resource, &bounds) != 0 || bounds.rlim_cur < most) return;
  bounds.rlim_cur = bounds.rlim_max = most;
  setrlimit(resource, &bounds);
}

void sc_confine(const char* folder) {
  static struct sc_write_guard guard;
  start_coverage_writer();
  limit(RLIMIT_FSIZE, MOST_FILE_SIZE);
  /* A sanitizer has mapped terabytes already. */
  if (__sanitizer_set_death_callback == NULL) limit(RLIMIT_DATA, MOST_MEMORY);
  if (folder != NULL && chdir(folder) == 0 &&
      sc_contain(SC_CONTAIN_SYSTEM | SC_CONTAIN_PROCESS, &guard) == 0 &&
      sc_start_write_guard(&guard) == 0) {
    return;
  }
  /* Code that has no known way out of its process can do without, as under an emulator. */
  if (sc_suite.traits & SC_STAYS_IN_PROCESS) return;
  perror("cannot contain the test; -DSC_UNCONTAINED in CFLAGS runs it all the same");
  abort();
}
#else
void sc_confine(const char* folder) { (void)folder; }
#endif
