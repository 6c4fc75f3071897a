/* Runs one input after another, offers those that are news, and lets the bounds grow. */
#define _GNU_SOURCE
#include <limits.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include "target.h"

/* The search is paced by work done and not by the clock, so that a seed repeats it. A run counts
 * for one, and so do this many steps. A step is a label hit, or some bytes allocated. */
enum { STEPS_PER_RUN = 128, BYTES_PER_STEP = 32 };
enum {
  FIRST_STEPS = 20000,
  FIRST_PATIENCE = 4096,
  STALL = 8000,            /* Work with no new label, before the first change of tactics. */
  STALLS_WHEN_DECIDED = 2, /* Bounds grow this often with no open label to ask for it. */
  MAX_HANG_OFFERS = 3,
  MAX_IDLE_FORKS = 20,
  STUCK_TICKS = 20
};

struct sc_fuzz_exchange* exchange;
bool is_steered;

static void* map_zeros(size_t size, int sharing) {
  void* memory =
      mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) _exit(1);
  return memory;
}

void* reserve(size_t size) { return map_zeros(size, MAP_PRIVATE); }

void* reserve_lasting(size_t size) { return map_zeros(size, MAP_SHARED); }

/* The quarantine counts no redzone, so with tiny blocks it holds a hundred times its size. */
const char* sc_backend_sanitizer_options(void) {
  return "redzone=128:quarantine_size_mb=1:thread_local_quarantine_size_kb=64:"
         "detect_stack_use_after_return=0";
}

void open_exchange(void) {
  exchange = mmap(NULL, sizeof *exchange, PROT_READ | PROT_WRITE, MAP_SHARED, sc_native_channel, 0);
  if (exchange == MAP_FAILED) _exit(1);
  close(sc_native_channel);
}

int sc_backend_restart(int wait_status) {
  static uint64_t last_runs;
  static int idle_forks;
  (void)wait_status;
  idle_forks = exchange->runs == last_runs ? idle_forks + 1 : 0;
  last_runs = exchange->runs;
  return !exchange->finished && idle_forks < MAX_IDLE_FORKS;
}

/* Catches what the budget of steps cannot: a loop with no label in it, or a call that blocks. */
static void on_tick(int number) {
  static uint64_t last_runs;
  static int ticks;
  (void)number;
  ticks = exchange->runs == last_runs ? ticks + 1 : 0;
  last_runs = exchange->runs;
  if (ticks > 0) sc_native_time_out();
  if (ticks > STUCK_TICKS) _exit(1);
}

static void start_watchdog(void) {
  const long microseconds = (long)(exchange->run_seconds * 1e6);
  const struct timeval period = {microseconds / 1000000, microseconds % 1000000};
  const struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_ONSTACK | SA_NODEFER};
  sigaction(SIGALRM, &action, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

void start_runs(void) {
  if (exchange->forks++ == 0) exchange->patience = FIRST_PATIENCE;
  for (int i = 0; i < SC_BOUND_COUNT; i++) {
    if (exchange->bounds[i] < sc_bounds[i].start) exchange->bounds[i] = sc_bounds[i].start;
    sc_fuzz_bounds[i] = exchange->bounds[i];
  }
  may_share = exchange->stalls > 0;
  start_traces();
  start_labels();
  sc_native_start((struct sc_native_options){.max_allocation = 16 << 20});
  sc_native_bytes_per_step = BYTES_PER_STEP;
  start_watchdog();
}

static bool grow(int bound) {
  const uint64_t now = sc_fuzz_bounds[bound];
  const uint64_t next = bound == SC_DEPTH || now == 0 ? now + 1 : 2 * now;
  exchange->bounds[bound] = sc_fuzz_bounds[bound] =
      next < sc_bounds[bound].limit ? next : sc_bounds[bound].limit;
  trace->is_current = false;
  return sc_fuzz_bounds[bound] > now;
}

bool parse_seed(const uint8_t* data, size_t size) {
  while (!parse(data, size) && trace->cut != NONE && grow(trace->cut)) {
  }
  if (trace->whole) learn_words();
  return trace->whole;
}

/* Returns whether anything changed. */
static bool change_tactics(void) {
  const bool is_needed = any_label_open();
  exchange->stall = 0;
  if (!is_needed && exchange->stalls >= STALLS_WHEN_DECIDED) return false;
  for (int bound = 0; bound < SC_BOUND_COUNT; bound++) grow(bound);
  may_share = is_needed;
  exchange->stalls++;
  return true;
}

uint64_t hash(const void* data, size_t size, uint64_t start) {
  const uint8_t* next = data;
  for (uint64_t word = 0; size >= sizeof word; size -= sizeof word, next += sizeof word) {
    memcpy(&word, next, sizeof word);
    start = (start ^ word) * 0x9E3779B97F4A7C15U;
    start ^= start >> 29;
  }
  while (size-- > 0) start = (start ^ *next++) * 0x9E3779B97F4A7C15U;
  return start | 1;
}

/* The place of this way of failing in the table, plus one; 0 if the table is full. */
static uint32_t fault_tag(const struct sc_outcome* outcome) {
  extern const char __executable_start[];
  /* A fault inside libc has no place of its own, so the last label stands for it. */
  const uint64_t offset = outcome->frames[0] - (uintptr_t)__executable_start;
  const uint64_t place = offset < 1U << 30 ? offset : last_label;
  const bool used_null = outcome->has_address && (uintptr_t)outcome->address + (1 << 16) < 2 << 16;
  const uint64_t signature =
      hash(outcome->kind, strlen(outcome->kind), place * 4 + used_null * 2 + trace->shares);
  for (uint32_t probe = 0; probe < FUZZ_MAX_FAULTS; probe++) {
    const uint32_t slot = ((signature >> 32) + probe) % FUZZ_MAX_FAULTS;
    struct sc_fuzz_fault* fault = &exchange->faults[slot];
    if (fault->signature == 0) fault->signature = signature;
    if (fault->signature == signature) return slot + 1;
  }
  return 0;
}

/* Only replay can grade a fault, and another test may earn it a worse grade. So it is offered at
 * growing intervals, and whenever the inputs have fewer NULLs to be blamed. */
static bool is_worth_grading(struct sc_fuzz_fault* fault) {
  const uint64_t count = ++fault->count;
  const bool is_fuller = count == 1 || trace->nulls < fault->fewest_nulls;
  if (is_fuller) fault->fewest_nulls = trace->nulls;
  if (fault->settled || (trace->shares && count > 1)) return false;
  return is_fuller || (count & (count - 1)) == 0;
}

/* Each costs replay its whole time limit. */
static bool is_worth_timing(bool meets_open) {
  if (exchange->hang_offers == MAX_HANG_OFFERS || exchange->stalls == 0) return false;
  if (!meets_open && (trace->shares || exchange->hang_offers > 0)) return false;
  exchange->hang_offers++;
  return true;
}

static void run_test(void) {
  sc_build_inputs();
  sc_call_entry();
}

static void offer_if_news(const struct run* run, const struct sc_outcome* outcome) {
  const bool fails = outcome->ending == SC_FAULTED && !run->hangs;
  const bool has_new_label = (run->is_clean || fails) && claim_offer(run->is_clean);
  const uint32_t tag = fails ? fault_tag(outcome) : 0;
  if ((tag != 0 && is_worth_grading(&exchange->faults[tag - 1])) || has_new_label ||
      (run->hangs && is_worth_timing(run->meets_open))) {
    fuzz_append(&exchange->offers, trace->bytes, (struct sc_fuzz_entry){trace->size, tag});
  }
}

void allow_runs_like(const struct run* run) {
  if (2 * (int64_t)run->steps > exchange->patience) exchange->patience = 2 * (int64_t)run->steps;
}

struct run run_patiently(struct run (*run_within)(const uint8_t*, size_t, long),
                         const uint8_t* data, size_t size) {
  const struct run cut = run_within(data, size, (long)exchange->patience);
  const bool is_due = exchange->stalls > 0 && exchange->work >= exchange->long_runs_at;
  if (!cut.hangs || cut.tainted || is_steered || !is_due) return cut;
  const struct run whole = run_within(trace->bytes, trace->size, LONG_MAX);
  exchange->long_runs_at = exchange->work + 3 * whole.work;
  return whole;
}

struct run run_flat(const uint8_t* data, size_t size, long most_steps) {
  const long allowed = (long)FIRST_STEPS << (exchange->stalls < 6 ? exchange->stalls : 6);
  const long steps = most_steps < allowed ? most_steps : allowed;
  if (exchange->max_runs > 0 && exchange->runs >= exchange->max_runs) {
    exchange->finished = FUZZ_OUT_OF_RUNS;
    _exit(0);
  }
  if (!draw_again(data, size)) draw_from(data, size);
  forget_labels();
  is_steered = false;
  const struct sc_outcome* outcome = sc_native_run(run_test, steps);
  const bool faults = outcome->ending == SC_FAULTED;
  struct run run = {.is_clean = outcome->ending == SC_RETURNED || outcome->ending == SC_EXITED,
                    .hangs = faults && strcmp(outcome->kind, "timeout") == 0,
                    .meets_open = !is_steered && meets_open_label(),
                    .tainted = outcome->tainted};
  is_in_call = false;
  const bool is_cut_short = run.hangs && !run.tainted && steps < allowed;
  if (!is_steered && !is_cut_short) offer_if_news(&run, outcome);
  exchange->runs++;
  run.steps = run.hangs ? steps : faults ? 0 : steps - sc_native_steps;
  run.work = run.tainted ? STALL / 4 : 1 + run.steps / STEPS_PER_RUN;
  /* Or a unit that hangs would take long to stall, and only then is a hang offered. */
  exchange->stall += is_cut_short && steps < FIRST_STEPS ? FIRST_STEPS / STEPS_PER_RUN : run.work;
  exchange->work += run.work;
  if (run.is_clean && run.meets_open) {
    exchange->stall = 0;
    allow_runs_like(&run);
  }
  run.stalled = exchange->stall > (uint64_t)STALL * (1 + exchange->stalls) && change_tactics();
  return run;
}
