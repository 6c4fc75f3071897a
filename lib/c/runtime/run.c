/* The supervisor, and the life of one run. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include "lib/c/runtime/internal.h"
#include "lib/support/contain.h"

/* A number that generated inputs are unlikely to name. */
enum { CHANNEL_GIVEN = 3, CHANNEL_HIDDEN = 937, CANNOT_RUN = 70, MAX_STACK = 1 << 26 };

int sc_native_channel;
long sc_native_steps;
long sc_withheld_steps;
struct sc_object sc_native_objects[SC_MAX_OBJECTS];
struct sc_native_options sc_options;
struct sc_outcome sc_outcome;
volatile int sc_running;
void (*sc_jump)(jmp_buf target, int value) __attribute__((noreturn));
uintptr_t sc_interrupted_stack;

static jmp_buf run_end;
static int forked_by_user;
static int setting_up;

__attribute__((weak)) unsigned sc_containment(void) { return SC_CONTAIN_PROCESS; }

/* Runs before the user's constructors, so that they too run in each fork, and contained. */
__attribute__((constructor(101))) static void supervise(void) {
  sc_native_channel = fcntl(CHANNEL_GIVEN, F_DUPFD_CLOEXEC, CHANNEL_HIDDEN);
  if (sc_native_channel < 0) _exit(CANNOT_RUN);
  close(CHANNEL_GIVEN);
  *(void**)&sc_jump = dlsym(RTLD_NEXT, "_longjmp");
  sc_backend_prepare();
  for (;;) {
    int status = 0;
    /* With one thread no handler is needed, and ASan's touch megabytes. */
    const pid_t child = _Fork();
    if (child == 0 && sc_contain(sc_containment(), NULL) == 0) return;
    if (child <= 0 || waitpid(child, &status, 0) != child) _exit(CANNOT_RUN);
    if (!sc_backend_restart(status)) _exit(0);
  }
}

static void note_fork(void) { forked_by_user = 1; }

void sc_leave(void) {
  if (!sc_running) _exit(CANNOT_RUN);
  if (sc_interrupted_stack == 0) sc_interrupted_stack = (uintptr_t)__builtin_frame_address(0);
  sc_jump(run_end, 1);
}

/* The frames that a jump has left behind still have their redzones. */
static void clean_stack(uintptr_t top) {
  const uintptr_t bottom = sc_interrupted_stack;
  sc_interrupted_stack = 0;
  if (top - bottom > MAX_STACK) sc_outcome.tainted = 1;
  if (sc_outcome.tainted) return;
  __asan_unpoison_memory_region((const void*)bottom, top - bottom);
  if (sc_options.whole_stacks) __asan_handle_no_return(); /* This frees ASan's fake frames. */
}

static void end_with(enum sc_ending ending) {
  if (sc_outcome.ending != SC_FAULTED) sc_outcome.ending = ending;
}

__attribute__((noreturn)) void sc_native_exit(int status) {
  sc_outcome.exit_status = status & 0xFF;
  end_with(SC_EXITED);
  sc_leave();
}
void sc_native_posix_exit(int status) { sc_native_exit(status); }
void sc_native_plain_exit(int status) { sc_native_exit(status); }

/* An exit from inside libc, as by errx. */
static void on_library_exit(int status, void* unused) {
  (void)unused;
  sc_outcome.tainted = 1;
  if (sc_running) sc_native_exit(status);
}

void sc_native_start(struct sc_native_options options) {
  sc_options = options;
  sc_save_globals();
  sc_catch_signals();
  sc_catch_sanitizers();
  pthread_atfork(NULL, NULL, note_fork);
}

const struct sc_outcome* sc_native_run(void (*body)(void), long steps) {
  /* Registered this late, it runs before a back end's handler, such as libFuzzer's. */
  static int watches_exit;
  if (!watches_exit) watches_exit = on_exit(on_library_exit, NULL) == 0;
  sc_free_leftovers();
  sc_restore_globals();
  if (sc_outcome.varies) srand(1);
  memset(&sc_outcome, 0, offsetof(struct sc_outcome, frames));
  sc_native_steps = steps;
  sc_withheld_steps = 0;
  setting_up = 0;
  if (_setjmp(run_end) == 0) {
    errno = 0;
    sc_running = 1;
    body();
  } else {
    sc_running = 0;
    clean_stack((uintptr_t)__builtin_frame_address(0));
  }
  sc_running = 0;
  sc_rescue = NULL;
  if (setting_up) sc_outcome.ending = SC_REJECTED;
  if (forked_by_user) _exit(0);
  return &sc_outcome;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context* context, void* unused) {
  int interrupted = 0;
  const uintptr_t next = _Unwind_GetIPInfo(context, &interrupted);
  (void)unused;
  sc_outcome.frames[sc_outcome.frame_count++] = interrupted ? next : next - 1;
  return sc_outcome.frame_count < SC_MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* The fault may have wrecked the stack, so keep what can be had. */
static void unwind(void) {
  jmp_buf rescue;
  if (_setjmp(rescue) == 0) {
    sc_rescue = &rescue;
    _Unwind_Backtrace(add_frame, NULL);
  }
  sc_rescue = NULL;
}

int sc_note_fault(const char* kind, uintptr_t place, const void* const* address) {
  for (const char* const* ignored = sc_ignored_kinds; *ignored != NULL; ignored++) {
    if (strcmp(*ignored, kind) == 0) return 0;
  }
  if (sc_outcome.ending == SC_FAULTED) return 1;
  sc_outcome.ending = SC_FAULTED;
  strncpy(sc_outcome.kind, kind, sizeof sc_outcome.kind - 1);
  sc_outcome.has_address = address != NULL;
  sc_outcome.address = address != NULL ? (uintptr_t)*address : 0;
  if (sc_options.whole_stacks) unwind();
  if (sc_outcome.frame_count == 0) sc_outcome.frames[sc_outcome.frame_count++] = place;
  sc_withheld_steps = sc_native_steps;
  sc_native_steps = 0;
  return 1;
}

void sc_fault(const char* kind, uintptr_t place, const void* const* address) {
  if (sc_running && sc_note_fault(kind, place, address)) sc_leave();
}

void sc_fatal_fault(const char* kind, uintptr_t place, const void* const* address) {
  sc_fault(kind, place, address);
  sc_native_reject();
}

void sc_native_reject(void) {
  end_with(SC_REJECTED);
  sc_leave();
}

void sc_native_fail(const char* kind) { sc_fatal_fault(kind, SC_CALLER(), NULL); }

void sc_native_time_out(void) {
  if (!sc_running) return;
  sc_outcome.tainted = 1; /* It may have been stopped holding a lock. */
  sc_fatal_fault("timeout", 0, NULL);
}

void sc_native_out_of_steps(void) {
  if (sc_running) sc_fatal_fault("timeout", 0, NULL);
}

void sc_native_setting_up(int is_on) {
  if (setting_up && sc_outcome.ending == SC_FAULTED) sc_leave();
  setting_up = is_on;
}

void sc_native_varies(int times) {
  if (sc_outcome.varies + times >= 0) sc_outcome.varies += times;
}

long long sc_native_on_target(long long value, long long least, long long most) {
  if ((value < least || value > most) && sc_outcome.varies < INT_MAX / 2) sc_native_varies(1);
  return value;
}

void sc_native_stop(void) { sc_native_exit(1); }
void sc_native_oracle_failed(void) { sc_fault("oracle-failure", SC_CALLER(), NULL); }
void sc_native_abort(void) { sc_fatal_fault("abort", SC_CALLER(), NULL); }
void sc_native_assert_fail(void) { sc_fatal_fault("assertion-failure", SC_CALLER(), NULL); }

void sc_assert_hook(int holds) {
  if (!holds) sc_fatal_fault("assertion-failure", SC_CALLER(), NULL);
}

void sc_assume_hook(int holds) {
  if (!holds) sc_native_reject();
}
