/* The back end of replay: runs the flat tests that the judge sends, and lets it look at memory. */
#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "lib/c/runtime/access_log.h"
#include "lib/c/runtime/call_log.h"
#include "lib/c/runtime/channel.h"
#include "lib/c/runtime/internal.h"
#include "lib/c/runtime/replay_protocol.h"
#include "lib/c/runtime/state_digest.h"

/* A run that waits gets this many times its limit, since a busy machine also makes it wait. */
enum { WALL_CLOCK_FACTOR = 3, MAX_PEEK = 1 << 20 };

/* A mutant that takes this many times the steps of the original, and some more, hangs. */
enum { MUTANT_STEP_FACTOR = 20, SPARE_MUTANT_STEPS = 50000 };

enum state { STARTING, IDLE, BUSY, DISMISSED };

extern const char __executable_start[];
extern const char etext[];

#ifdef __i386__ /* A 32-bit executable is linked for the address where it lies. */
#define IMAGE 0
#else
#define IMAGE ((uintptr_t)__executable_start)
#endif

static volatile enum state* state; /* Shared with the supervisor. */
static struct sc_request request;
static unsigned char flat[SC_MAX_FLAT];
static unsigned char treatments[SC_MAX_OBJECTS];
static uint64_t objects[SC_MAX_OBJECTS];
static uint32_t object_count;
static char outbox[1 << 15];
static size_t outbox_size;
static size_t drawn;
static unsigned char* hits;
static unsigned char* wanted; /* By label. */
static int phase;
static int is_sifting;
static unsigned watched_calls;
static uint64_t arguments[SC_MAX_ARGUMENTS];

unsigned sc_mutant;

static void receive(void* to, size_t size) {
  if (sc_receive(sc_native_channel, to, size)) return;
  if (*state == IDLE) *state = DISMISSED;
  _exit(0);
}

static void send_now(const void* from, size_t size) {
  if (!sc_transmit(sc_native_channel, from, size)) _exit(0);
}

static void flush(void) {
  send_now(outbox, outbox_size);
  outbox_size = 0;
}

/* The parts of an answer go together, since each message wakes the judge. */
static void transmit(const void* from, size_t size) {
  if (size > sizeof outbox - outbox_size) flush();
  if (size > sizeof outbox) return send_now(from, size);
  sc_plain_copy(outbox + outbox_size, from, size);
  outbox_size += size;
}

const char* sc_backend_sanitizer_options(void) {
  return "quarantine_size_mb=64:max_malloc_fill_size=67108864";
}

/* A number that code takes for a pointer may by chance lead to where the stack can grow. */
static void narrow_stack(void) {
  const struct rlimit small = {256 << 10, 256 << 10};
  if (getenv("SC_SMALL_STACK") != NULL) setrlimit(RLIMIT_STACK, &small);
}

void sc_backend_prepare(void) {
  narrow_stack();
  state = mmap(NULL, sizeof *state, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  hits = calloc(sc_label_count + 1, 1);
  wanted = calloc(sc_label_count + 1, 1);
  if (state == MAP_FAILED || hits == NULL || wanted == NULL) _exit(1);
}

int sc_backend_restart(int wait_status) {
  const enum state last = *state;
  const struct sc_reply reply = {SC_REPLY_MAGIC, SC_REPLY_DIED, wait_status};
  if (last == BUSY) send_now(&reply, sizeof reply);
  *state = STARTING;
  return last == BUSY || last == IDLE;
}

static void report(enum sc_reply_kind kind) {
  struct sc_reply reply = {
      .magic = SC_REPLY_MAGIC,
      .kind = kind,
      .object_count = object_count,
      .phase = phase,
      .steps = request.steps - sc_withheld_steps - sc_native_steps,
      .image = IMAGE,
      .result = kind == SC_REPLY_ENTERED ? (uintptr_t)arguments : (uintptr_t)sc_result,
      .outcome = sc_outcome,
      .choices = sc_chosen};
  const unsigned count = sc_global_count + sc_function_count;
  uint64_t globals[count + 1];
  for (unsigned i = 0; i < count; i++) {
    globals[i] = (uintptr_t)(i < sc_global_count ? sc_global_address(i)
                                                 : sc_function_address(i - sc_global_count));
  }
  if (kind != SC_REPLY_ENDED) reply.live_blocks = sc_count_live_blocks();
  if (kind == SC_REPLY_ENDED && request.pause) {
    sc_settle_accesses();
    reply.calls_size = sc_calls.size;
    reply.has_more_calls = sc_calls.count > SC_MAX_CALLS;
    reply.access_count = sc_accesses.count;
    reply.has_more_accesses = sc_accesses.has_more;
  }
  transmit(&reply, sizeof reply);
  transmit(hits, sc_label_count + 1);
  transmit(objects, object_count * sizeof objects[0]);
  transmit(globals, count * sizeof globals[0]);
  transmit(sc_calls.text, reply.calls_size);
  transmit(sc_accesses.items, reply.access_count * sizeof sc_accesses.items[0]);
  flush();
}

static void set_timer(int timer, double seconds) {
  const long microseconds = (long)(seconds * 1e6);
  const struct itimerval once = {{0, 0}, {microseconds / 1000000, microseconds % 1000000}};
  setitimer(timer, &once, NULL);
}

static void set_timers(double seconds) {
  set_timer(ITIMER_PROF, seconds);
  set_timer(ITIMER_REAL, WALL_CLOCK_FACTOR * seconds);
}

static void peek(const void* address, size_t size) {
  const void* block = __sanitizer_get_allocated_begin(address);
  struct sc_peek answer = {sc_is_static(address) ? SC_STATIC : SC_ELSEWHERE};
  if (block != NULL && sc_is_tracked(block)) {
    answer = (struct sc_peek){SC_HEAP, (uintptr_t)block, __sanitizer_get_allocated_size(block)};
  }
  answer.size = sc_readable_prefix(address, size < MAX_PEEK ? size : MAX_PEEK);
  transmit(&answer, sizeof answer);
  transmit(address, answer.size);
}

static void pause_for_judge(enum sc_reply_kind kind) {
  const int saved_errno = errno;
  struct sc_request next;
  if (!request.pause || sc_outcome.ending == SC_FAULTED) return;
  set_timers(0);
  report(kind);
  for (receive(&next, sizeof next); next.kind == SC_REQUEST_PEEK; receive(&next, sizeof next)) {
    peek((const void*)(uintptr_t)next.address, next.size);
    if (next.pause) flush();
  }
  set_timers(request.seconds);
  errno = saved_errno;
}

/* Of many calls, ever fewer are shown. */
void sc_replay_enter(const char* function, int count, ...) {
  enum { ALL_SHOWN = 16 };
  if (request.watched[0] == '\0' || strcmp(function, request.watched) != 0) return;
  if (++watched_calls > ALL_SHOWN && (watched_calls & (watched_calls - 1)) != 0) return;
  va_list list;
  va_start(list, count);
  for (int i = 0; i < count && i < SC_MAX_ARGUMENTS; i++)
    arguments[i] = va_arg(list, unsigned long);
  va_end(list);
  pause_for_judge(SC_REPLY_ENTERED);
}

static void step(uintptr_t place) {
  sc_chosen.path = (sc_chosen.path ^ place) * 0x100000001B3;
  SC_NATIVE_STEP();
}

void sc_replay_hit(unsigned label) {
  step(SC_CALLER());
  if (phase == SC_CALL && !is_sifting) hits[label] = SC_MET;
}

/* A twin has no labels, and calls this on each edge instead. */
void __sanitizer_cov_trace_pc(void) { step(SC_CALLER()); }

void sc_note_argument(char letter) { sc_chosen.arguments[strlen(sc_chosen.arguments)] = letter; }

void sc_replay_draw(void* to, size_t size) {
  const size_t left = request.size - drawn;
  const size_t given = size < left ? size : left;
  memcpy(to, flat + drawn, given);
  memset((char*)to + given, 0, size - given);
  drawn += given;
}

void* sc_replay_alloc(size_t size) {
  const int treatment = object_count < request.object_count ? treatments[object_count] : SC_AS_IS;
  const size_t padding = treatment == SC_PADDED ? SC_PADDING : 0;
  char* block = (char*)sc_native_input(size + 2 * padding) + padding;
  objects[object_count++] = (uintptr_t)block;
  return block;
}

void sc_replay_phase(int next) {
  if (next == SC_CALL) pause_for_judge(SC_REPLY_BEFORE_CALL);
  if (next == SC_ORACLE) pause_for_judge(SC_REPLY_AFTER_CALL);
  phase = next;
}

static void run_test(void) {
  sc_build_inputs();
  for (uint32_t i = 0; i < object_count && i < request.object_count; i++) {
    const void* block = (const void*)(uintptr_t)objects[i];
    if (treatments[i] != SC_POISONED) continue;
    __asan_poison_memory_region(block, __sanitizer_get_allocated_size(block));
  }
  sc_call_entry();
}

static void on_timer(int number) {
  (void)number;
  sc_native_time_out();
}

/* Code that takes a function pointer for data would read machine code, which no two builds share.
 */
static void poison_functions(void) {
  enum { FIRST_BYTES = 16 };
  for (unsigned i = 0; i < sc_function_count; i++)
    __asan_poison_memory_region(sc_function_address(i), FIRST_BYTES);
  __asan_poison_memory_region((const void*)sc_replay_phase, FIRST_BYTES);
}

static int has_read_code(void) {
  return sc_outcome.ending == SC_FAULTED && strcmp(sc_outcome.kind, "heap-buffer-overflow") == 0 &&
         sc_outcome.address >= (uintptr_t)__executable_start &&
         sc_outcome.address < (uintptr_t)etext;
}

static long at_most_long(int64_t steps) { return steps < LONG_MAX ? (long)steps : LONG_MAX; }

static void run_once(unsigned mutant, long steps) {
  sc_mutant = mutant != 0 ? mutant : UINT_MAX; /* The sites of no label have 0. */
  drawn = object_count = watched_calls = 0;
  phase = SC_INIT;
  sc_chosen = (struct sc_choices){.variant = request.variant};
  sc_calls.size = sc_calls.count = 0;
  sc_forget_accesses();
  sc_native_run(run_test, steps);
  if (has_read_code()) sc_outcome.ending = SC_REJECTED;
}

/* After a run of the original: marks the mutants whose runs may have other results. */
static void sift(void) {
  struct sc_outcome original = sc_outcome;
  const long steps_left = sc_native_steps;
  const long steps =
      at_most_long(MUTANT_STEP_FACTOR * (request.steps - steps_left) + SPARE_MUTANT_STEPS);
  const uint64_t digest = sc_state_digest();
  is_sifting = 1;
  for (unsigned label = 1; label <= sc_label_count; label++) {
    if (!wanted[label] || hits[label] == SC_MISSED) continue;
    if (!original.tainted) run_once(label, steps);
    original.tainted |= sc_outcome.tainted;
    if (original.tainted || sc_state_digest() != digest) hits[label] = SC_MUTANT_DIFFERS;
  }
  is_sifting = 0;
  sc_outcome = original;
  sc_native_steps = steps_left;
  sc_withheld_steps = 0;
}

int main(void) {
  const struct sigaction action = {.sa_handler = on_timer, .sa_flags = SA_ONSTACK | SA_NODEFER};
  sc_native_start((struct sc_native_options){.whole_stacks = 1, .max_allocation = 256 << 20});
  poison_functions();
  while (!sc_outcome.tainted) {
    *state = IDLE;
    receive(&request, sizeof request);
    if (request.kind != SC_REQUEST_RUN) break;
    *state = BUSY;
    request.steps = at_most_long(request.steps);
    receive(flat, request.size);
    receive(treatments, request.object_count);
    if (request.sifts) receive(wanted, sc_label_count + 1);
    memset(hits, SC_MISSED, sc_label_count + 1);
    sigaction(SIGPROF, &action, NULL);
    sigaction(SIGALRM, &action, NULL);
    set_timers(request.seconds);
    run_once(request.mutant, request.steps);
    if (request.sifts && sc_outcome.ending <= SC_EXITED) sift();
    set_timers(0);
    report(SC_REPLY_ENDED);
  }
  *state = IDLE;
  _exit(0);
}
