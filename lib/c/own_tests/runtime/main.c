/* The back end of the user's own tests: runs the test's `main` once, and notes what it meets. */
#define _GNU_SOURCE
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lib/c/own_tests/runtime/tables.h"
#include "lib/c/own_tests/runtime/trace.h"
#include "lib/c/runtime/internal.h"
#include "lib/support/contain.h"

extern const char __executable_start[];
int sc_user_main(int argc, char** argv, char** environment);
__attribute__((noreturn)) void __real__exit(int status);

struct sc_trace* sc_own_trace;
static char** arguments;
static int is_fork;

const char* sc_backend_sanitizer_options(void) { return "max_malloc_fill_size=67108864"; }

/* A test runs once, and frameworks fork. */
unsigned sc_containment(void) { return SC_CONTAIN_PROCESS & ~SC_CONTAIN_FORKS; }

void sc_backend_prepare(void) {
  sc_own_trace =
      mmap(NULL, SC_TRACE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, sc_native_channel, 0);
  if (sc_own_trace == MAP_FAILED) __real__exit(1);
  sc_own_trace->image = (uintptr_t)__executable_start;
}

int sc_backend_restart(int wait_status) {
  sc_own_trace->wait_status = wait_status;
  return 0;
}

void sc_own_hit(unsigned label) {
  unsigned char* hits = (unsigned char*)(sc_own_trace + 1);
  SC_NATIVE_STEP();
  if (hits[label] != 0) return;
  hits[label] = 1;
  sc_own_trace->met++;
}

static int has_failed(const struct sc_outcome* outcome) {
  return outcome->ending == SC_FAULTED || outcome->ending == SC_REJECTED;
}

/* A failure in any process stands. Returns the status that the process should end with. */
static int conclude(void) {
  if (!has_failed(&sc_own_trace->outcome) && (has_failed(&sc_outcome) || !is_fork)) {
    sc_own_trace->outcome = sc_outcome;
  }
  if (has_failed(&sc_outcome)) return 1;
  if (sc_outcome.tainted) fflush(NULL); /* It was taken out of `exit` before that could. */
  return sc_outcome.exit_status;
}

/* The native runtime ends a fork with status 0, which a test that waits for it would believe. */
void __wrap__exit(int status) { __real__exit(is_fork && status == 0 ? conclude() : status); }

static void note_fork(void) { is_fork = 1; }
static void run_test(void) { exit(sc_user_main(1, arguments, environ)); }

int main(int argc, char** argv) {
  (void)argc;
  arguments = argv;
  setvbuf(stdout, NULL, _IOLBF, 0);
  pthread_atfork(NULL, NULL, note_fork);
  sc_native_start((struct sc_native_options){.whole_stacks = 1, .max_allocation = 1 << 30});
  sc_native_run(run_test, LONG_MAX);
  conclude();
  sc_own_trace->has_ended = 1;
  _exit(0);
}
