/* The life of one test: how it starts, and each way in which it can end. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runner.h"
#include "sc_exits.h"

enum { NO_EXIT = -1, AWAITS_EXIT = -2 };

int sc_has_crashed;
int sc_is_skipped;

static sc_reporter* reporter;
static int is_running;
static const char* test_file;
static int test_line;
static jmp_buf exit_jump;
static int exit_state = NO_EXIT; /* Or the status. */

__attribute__((noreturn)) void sc_exit(int status);
__attribute__((noreturn)) void sc_posix_exit(int status);
__attribute__((noreturn)) void sc_plain_exit(int status);

void sc_fail(const char* file, int line, const char* format, ...) {
  static char message[SC_MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  sc_fail_allocations(0, 0);
  if (reporter != NULL)
    reporter(file != NULL ? file : test_file, file != NULL ? line : test_line, message);
  printf("%s\n", message);
  abort();
}

void sc_skip(const char* why) {
  sc_is_skipped = 1;
  sc_fail(NULL, 0, "%s", why);
}

#if defined(SC_CROSS_BUILD) && !defined(SC_HAS_POSIX) /* Stubs set errno through this. */
int* __errno_location(void) { return &errno; }
#endif

jmp_buf* sc_await_exit(void) {
  exit_state = AWAITS_EXIT;
  return &exit_jump;
}

void sc_check_exit(const char* file, int line, int status) {
  const int found = exit_state;
  exit_state = NO_EXIT;
  if (found < 0) sc_fail(file, line, "the call returned, expected an exit with status %d", status);
  if (found != status)
    sc_fail(file, line, "the call exited with status %d, expected %d", found, status);
}

void sc_exit(int status) {
  if (!is_running) exit(status);
  if (exit_state != AWAITS_EXIT) sc_fail(NULL, 0, "The test exited with status %d.", status & 0xFF);
  exit_state = status & 0xFF;
  longjmp(exit_jump, 1);
}
void sc_posix_exit(int status) { sc_exit(status); }
void sc_plain_exit(int status) { sc_exit(status); }
void sc_stop(void) { sc_exit(1); }

#if defined(SC_HAS_POSIX) && defined(__GLIBC__)
static int watches_exits;

/* An exit from inside the C library, as by errx. */
static void on_library_exit(int status, void* unused) {
  (void)unused;
  watches_exits = 0;
  if (is_running) sc_exit(status);
}

static void watch_exits(void) {
  if (!watches_exits) watches_exits = on_exit(on_library_exit, NULL) == 0;
}
#else
static void watch_exits(void) {}
#endif

/* Tests were found under sanitizers and labels. Here they run faster, unless in an emulator. */
double sc_patience(void) { return 5 + 5 * ((double)sc_suite.milliseconds / 1000); }

#ifdef SC_HAS_POSIX
#include <signal.h>
#include <sys/time.h>

static void on_crash(int number) {
  sc_has_crashed = 1;
  if (number == SIGPROF) sc_fail(NULL, 0, "The test was still running at its time limit.");
  sc_fail(NULL, 0, "The test was killed by a signal: %s.", strsignal(number));
}

static void watch_signals(int is_on) {
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPROF};
  static char handler_stack[1 << 16];
  const stack_t stack = {.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
  const struct itimerval once = {{0, 0}, {is_on ? (time_t)sc_patience() : 0, 0}};
  /* The handler leaves by a jump that does not restore the mask, so it must block nothing. */
  struct sigaction action = {.sa_flags = SA_ONSTACK | SA_NODEFER};
  action.sa_handler = is_on ? on_crash : SIG_DFL;
  setitimer(ITIMER_PROF, &once, NULL);
  sigaltstack(&stack, NULL);
  for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
    sigaction(crashes[i], &action, NULL);
}

/* A framework may have files of its own to write, so code that cannot reach any is left free. */
static void confine_once(void) {
  static int is_confined;
  char pattern[] = "scratch-XXXXXX";
  if (!is_confined && !(sc_suite.traits & SC_STAYS_IN_PROCESS)) sc_confine(mkdtemp(pattern));
  is_confined = 1;
}
#else
static void watch_signals(int is_on) { (void)is_on; }
static void confine_once(void) {}
#endif

void sc_begin(sc_reporter* report, const char* file, int line) {
  reporter = report;
  is_running = report != NULL;
  test_file = file;
  test_line = line;
  exit_state = NO_EXIT;
  sc_has_crashed = sc_is_skipped = 0;
  watch_exits();
}

void sc_set_up(sc_reporter* report) {
  confine_once();
  sc_release_blocks();
  if (sc_suite.restore != NULL) sc_suite.restore();
  sc_begin(report, sc_suite.file, 0);
}

void sc_watch(const char* file, int line) {
  sc_begin(reporter, file, line);
  watch_signals(1);
}

void sc_tear_down(void) {
  if (!is_running) return;
  is_running = 0;
  sc_forget_interrupts();
  if (sc_suite.traits & SC_IN_PLACE) watch_signals(0);
  sc_check_blocks();
}

int sc_is_chosen(const char* name, int argc, char** argv) {
#if defined(SC_CROSS_BUILD) && !defined(SC_HAS_POSIX) /* Nothing there gives a program arguments. \
                                                       */
  argc = 0;
#endif
  for (int i = 1; i < argc; i++) {
    if (strcmp(argv[i], name) == 0) return 1;
  }
  return argc <= 1;
}

enum sc_result sc_run(const struct sc_test* test, const char** message) {
#ifdef SC_HAS_POSIX
  if (!(sc_suite.traits & SC_IN_PLACE)) return sc_run_forked(test, message);
#endif
  return sc_run_in_place(test, message);
}
