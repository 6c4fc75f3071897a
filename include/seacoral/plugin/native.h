/* The runtime of a native executable: it runs the harness many times in one process, under ASan and
 * UBSan, and survives what the code under test does.
 *
 * The executable starts as a supervisor, which forks the process that goes on to `main`, and forks
 * again whenever that one ends. A back end includes this from its header, defines SC_HIT and
 * SC_DRAW there, and defines `main` and the three sc_backend functions in a source of its own. */
#ifndef SEACORAL_PLUGIN_NATIVE_H_
#define SEACORAL_PLUGIN_NATIVE_H_

#include <seacoral/plugin/harness.h>

enum sc_ending { SC_RETURNED, SC_EXITED, SC_REJECTED, SC_FAULTED };
enum { SC_MAX_FRAMES = 48 };

struct sc_outcome {
  enum sc_ending ending;
  int exit_status;
  int tainted; /* The process is no longer fit to run anything: report, then _exit. */
  int varies;  /* How often SC_VARIES was met for a function that is no stub. */
  /* For a fault: */
  char kind[48];
  int has_address;
  unsigned long long address;
  unsigned frame_count; /* At least one. */
  unsigned long long frames[SC_MAX_FRAMES];
};

struct sc_native_options {
  int whole_stacks;       /* Otherwise a fault has one frame, which is much cheaper. */
  sc_size max_allocation; /* A run that asks for more, yet for a possible size, is rejected. */
};

/* In the supervisor, before the first fork: the place to map shared memory. */
void sc_backend_prepare(void);
/* In the supervisor, after a fork has ended: whether to start another. */
int sc_backend_restart(int wait_status);
/* Further ASAN_OPTIONS. Called before anything else works, so it can only return a literal. */
const char* sc_backend_sanitizer_options(void);

/* The descriptor that the executable was given as its channel, moved out of the code's way. */
extern int sc_native_channel;

/* Call once from `main`. The globals' values at this point are the initial state. */
void sc_native_start(struct sc_native_options options);

/* Puts the globals back, frees what the last run left, and calls `body` with a budget of label
 * hits. The result lasts until the next call. */
const struct sc_outcome* sc_native_run(void (*body)(void), long steps);

/* These end the current run. The last is for a timer's handler, and returns if there is no run. */
__attribute__((noreturn)) void sc_native_reject(void);
__attribute__((noreturn)) void sc_native_fail(const char* kind);
void sc_native_time_out(void);

/* SC_HIT must include this. It also ends a run whose fault was found inside a library call. */
#define SC_NATIVE_STEP() (--sc_native_steps < 0 ? sc_native_out_of_steps() : (void)0)
extern long sc_native_steps;
void sc_native_out_of_steps(void);
/* Unless this is 0, an allocation costs a step for each so many bytes. */
extern sc_size sc_native_bytes_per_step;

/* memcpy without ASan's checks, which cost more than a short copy. */
void sc_plain_copy(void* to, const void* from, sc_size size);

/* A zeroed input block of exactly this size. */
void* sc_native_input(sc_size size);

int sc_native_within(const volatile void* base, long index, sc_size size);
int sc_native_readable(const volatile void* base, long offset, sc_size size, sc_size alignment);
int sc_native_settled(const volatile void* base, long offset, sc_size size, sc_size alignment);
int sc_native_may_fault(const volatile void* base, long index, sc_size stride, long offset,
                        sc_size size, sc_size alignment, int writes);
void sc_native_varies(int times);
long long sc_native_on_target(long long value, long long least, long long most);
void sc_native_fail_allocations(unsigned first, unsigned more);
void sc_native_setting_up(int is_on); /* A run that ends during its set-up is rejected. */
void* sc_native_block(void* old, sc_size size);
__attribute__((noreturn)) void sc_native_stop(void);
void sc_native_oracle_failed(void);
extern struct sc_object sc_native_objects[SC_MAX_OBJECTS];

#ifndef SC_ALLOC
#define SC_ALLOC(size) sc_native_input(size)
#endif
#define SC_REJECT() sc_native_reject()
#define SC_ORACLE_FAILED() sc_native_oracle_failed()
#define SC_OBJECTS sc_native_objects
#define SC_WITHIN(base, index, size) sc_native_within(base, index, size)
#define SC_READABLE(base, offset, size, alignment) sc_native_readable(base, offset, size, alignment)
#define SC_SETTLED(base, offset, size, alignment) sc_native_settled(base, offset, size, alignment)
#define SC_MAY_FAULT(...) sc_native_may_fault(__VA_ARGS__)
#define SC_OVERFLOWS(operation, type, a, b, most) __builtin_##operation##_overflow(a, b, &(type){0})
#define SC_VARIES sc_native_varies(1)
#define SC_ON_TARGET(type) ((type)sc_native_on_target((long long)(
#define SC_ON_TARGET_END(least, most) ), least, most))
#define SC_STEADIES sc_native_varies(-1)
#define SC_FAIL_ALLOCATIONS(first, more) sc_native_fail_allocations(first, more)
#define SC_SETTING_UP(is_on) sc_native_setting_up(is_on)
#define SC_REALLOC(old, size) sc_native_block(old, size)
#define SC_STOP() sc_native_stop()
#define SC_HAS_REGISTERS
#define SC_HAS_LISTS
#define SC_HAS_INTERRUPTS
#define SC_HAS_FILES
#define SC_IS_REAL_FILE(file) /* glibc's have this mark. */ \
  (sc_native_readable(file, 0, 128, 4) && *(const unsigned*)(file) >> 16 == 0xFBAD)
#ifdef __i386__ /* A 32-bit process has its own memory among the target's addresses. */
int sc_native_is_free(const volatile void* address);
#define SC_IS_REGISTER(address) \
  ((unsigned long)(address) >= SC_LEAST_REGISTER && sc_native_is_free(address))
#endif
#define SC_GLUE __attribute__((no_sanitize("address", "undefined", "coverage"), nodebug))

/* The library calls that the runtime stands in for. A name that is a macro already is one that the
 * user's own code defines. */
#ifdef SC_LABELLED
#ifndef malloc
#define malloc sc_native_malloc
#endif
#ifndef calloc
#define calloc sc_native_calloc
#endif
#ifndef realloc
#define realloc sc_native_realloc
#endif
#ifndef aligned_alloc
#define aligned_alloc sc_native_aligned_alloc
#endif
#ifndef strdup
#define strdup sc_native_strdup
#endif
#ifndef strndup
#define strndup sc_native_strndup
#endif
#ifndef free
#define free sc_native_free
#endif
#ifndef exit
#define exit sc_native_exit
#endif
#ifndef _exit
#define _exit sc_native_posix_exit
#endif
#ifndef _Exit
#define _Exit sc_native_plain_exit
#endif
#ifndef abort
#define abort sc_native_abort
#endif
#ifndef __assert_fail
#define __assert_fail sc_native_assert_fail
#endif
#endif /* SC_LABELLED */

#endif /* SEACORAL_PLUGIN_NATIVE_H_ */
