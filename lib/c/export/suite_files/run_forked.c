/* Runs each test in a process of its own, so that each starts from the program's initial state and
 * none can stop the rest. */
#include "runner.h"

#ifdef SC_HAS_POSIX
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static char output[1 << 16];
static volatile enum { UNENDED, RETURNED, REPORTED } * ending; /* Shared with the test's process. */

const char* __asan_default_options(void);
const char* __asan_default_options(void) {
  return "detect_leaks=0:allocator_may_return_null=1:redzone=256:max_malloc_fill_size=67108864:"
         "detect_stack_use_after_return=1:print_legend=0";
}

static void set_timer(int timer, double seconds) {
  struct itimerval once = {{0, 0}, {0, 0}};
  once.it_value.tv_sec = (time_t)seconds;
  once.it_value.tv_usec = (suseconds_t)((seconds - (double)once.it_value.tv_sec) * 1e6);
  setitimer(timer, &once, NULL);
}

/* A sanitizer names the lines of a stack through a program that a contained test could not start.
 */
void __sanitizer_symbolize_pc(void* place, const char* format, char* text, size_t size)
    __attribute__((weak));

static void start_symbolizer(void) {
  char unused[64];
  if (__sanitizer_symbolize_pc == NULL) return;
  __sanitizer_symbolize_pc(__builtin_return_address(0), "%L", unused, sizeof unused);
}

static void end_child(const char* file, int line, const char* message) {
  fprintf(stderr, "%s:%d: %s\n", file, line, message);
  *ending = REPORTED;
  sc_begin(NULL, NULL, 0);
  exit(1);
}

static void run_child(const struct sc_test* test, int sink, const char* folder) {
  if (freopen("/dev/null", "r", stdin) == NULL || freopen("/dev/null", "w", stdout) == NULL) {
    abort();
  }
  dup2(sink, STDERR_FILENO);
  close(sink);
  if (test->signs != NULL) start_symbolizer();
  sc_confine(folder);
  /* A hang needs less time to show here than under the sanitizers and labels that it was found
   * with. */
  set_timer(ITIMER_PROF, test->hangs ? (double)sc_suite.milliseconds / 10000 : sc_patience());
  set_timer(ITIMER_REAL, test->hangs ? (double)sc_suite.milliseconds / 1000 : 4 * sc_patience());
  sc_begin(end_child, sc_suite.file, (int)test->line);
  test->run();
  sc_tear_down();
  *ending = RETURNED;
  exit(0);
}

/* Keeps the end of what the test wrote, where any report is. */
static size_t collect(int source) {
  const size_t room = sizeof output - 256;
  size_t size = 0;
  for (ssize_t count; (count = read(source, output + size, room - size)) > 0;) {
    for (; count > 0; count--, size++) output[size] = output[size] == '\0' ? ' ' : output[size];
    if (size < room) continue;
    size = room / 2;
    memmove(output, output + room - size, size);
  }
  return size;
}

static int shows(const char* signs) {
  while (*signs != '\0') {
    const size_t length = strcspn(signs, "|");
    if (memmem(output, strlen(output), signs, length) != NULL) return 1;
    signs += length + (signs[length] == '|');
  }
  return 0;
}

static int passes(const struct sc_test* test) {
  int ends[2];
  int status = 0;
  /* Each test gets an empty folder, which is kept if the test leaves something in it. */
  char pattern[] = "scratch-XXXXXX";
  const char* folder = mkdtemp(pattern);
  *ending = UNENDED;
  fflush(NULL);
  const pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0) {
    perror("cannot start a test");
    exit(2);
  }
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0) run_child(test, ends[1], folder);
  char* end = output + collect(ends[0]);
  close(ends[0]);
  waitpid(child, &status, 0);
  if (folder != NULL) rmdir(folder);

  *end = '\0';
  if (*ending == UNENDED) end += snprintf(end, 160, "%.140s:%d: ", sc_suite.file, (int)test->line);
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGALRM || WTERMSIG(status) == SIGPROF)) {
    snprintf(end, 96, "The test was still running at its time limit.\n");
  } else if (WIFSIGNALED(status)) {
    snprintf(end, 96, "The test was killed by a signal: %s.\n", strsignal(WTERMSIG(status)));
  } else if (*ending == RETURNED) {
    snprintf(end, 96, "The call returned.\n");
  } else if (*ending == UNENDED) {
    snprintf(end, 96, "The test exited with status %d.\n", WEXITSTATUS(status));
  }
  return test->signs != NULL ? shows(test->signs) : *ending == RETURNED && status == 0;
}

enum sc_result sc_run_forked(const struct sc_test* test, const char** message) {
  if (ending == NULL)
    ending = mmap(NULL, sizeof *ending, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (ending == MAP_FAILED) abort();
  *message = output;
  return passes(test) ? SC_PASSED : SC_FAILED;
}
#endif
