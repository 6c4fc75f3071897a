/* The entry points that libFuzzer and the native runtime call. */
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "feedback.h"

enum {
  RANDOM_RUNS = 100,      /* Before mutation starts. */
  STALLS_PER_PROFILE = 8, /* Value profile is switched on and off at this rhythm. */
  SEEN_SLOTS = 1 << 18,
  REJECT = -1
};

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

static uint64_t* seen; /* Hashes of the inputs in the corpus log. */
static uint64_t seed_cursor;
static uint64_t corpus_cursor;
static uint64_t corpus_inherited;
static bool is_seed; /* The input that is about to run. */

void sc_backend_prepare(void) { open_exchange(); }

size_t mutate_bytes(uint8_t* data, size_t size, size_t most) {
  return LLVMFuzzerMutate(data, size, most);
}

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  static char seed[32];
  char** arguments = reserve((*argc + 3) * sizeof *arguments);
  snprintf(seed, sizeof seed, "-seed=%u",
           (unsigned)((exchange->seed + exchange->forks) % INT32_MAX) + 1);
  arguments[0] = **argv;
  arguments[1] = seed;
  /* It gets through string comparisons, at the price of a much larger corpus. The plugin's flags
   * come later, and so can forbid it. */
  arguments[2] = exchange->stalls / STALLS_PER_PROFILE % 2 == 1 ? "-use_value_profile=1"
                                                                : "-use_value_profile=0";
  memcpy(arguments + 3, *argv + 1, (*argc - 1) * sizeof *arguments);
  *argc += 2;
  *argv = arguments;

  corpus_inherited = exchange->corpus.end;
  seen = reserve(SEEN_SLOTS * sizeof *seen);
  start_feedback();
  start_runs();
  return 0;
}

static struct run run_within(const uint8_t* data, size_t size, long steps) {
  begin_feedback();
  const struct run run = run_flat(data, size, steps);
  if (run.tainted || (run.stalled && exchange->stalls % STALLS_PER_PROFILE == 0)) _exit(0);
  return run;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const struct run run =
      is_seed ? run_within(data, size, LONG_MAX) : run_patiently(run_within, data, size);
  const bool is_closer = end_feedback(run.is_clean);
  /* Inputs that share a block are kept only for a label's sake; their faults are seldom real. */
  if (!trace->whole || run.hangs) return REJECT;
  return trace->shares && !(run.is_clean && run.meets_open) && !is_closer ? REJECT : 0;
}

/* Returns whether the input is new. */
static bool remember(const uint8_t* data, size_t size) {
  const uint64_t key = hash(data, size, 0xCBF29CE484222325U);
  uint64_t* slot = &seen[(key >> 32) % SEEN_SLOTS];
  if (*slot == key) return false;
  *slot = key;
  return true;
}

/* Takes the next test from another analyzer, or from the corpus of an earlier fork. */
static bool take_seed(void) {
  struct sc_fuzz_entry entry;
  const unsigned char* seed = fuzz_next(&exchange->seeds, &seed_cursor, &entry);
  if (seed == NULL && corpus_cursor < corpus_inherited) {
    seed = fuzz_next(&exchange->corpus, &corpus_cursor, &entry);
  }
  if (seed == NULL) return false;
  remember(seed, entry.size);
  return parse_seed(seed, entry.size);
}

/* libFuzzer mutates the input that has just run, whose trace is at hand, or one from its corpus. */
static bool parse_parent(const uint8_t* data, size_t size) {
  if (is_traced(data, size)) return true;
  if (remember(data, size)) fuzz_append(&exchange->corpus, data, (struct sc_fuzz_entry){size, 0});
  return parse(data, size);
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  seed_random(seed ^ exchange->runs << 32);
  bool found = is_seed = take_seed();
  for (int attempt = 0; attempt < 4 && !found; attempt++) {
    found = exchange->runs >= RANDOM_RUNS && parse_parent(data, size) ? mutate() : generate();
  }
  if (!found || trace->size == 0 || trace->size > most) return size > 0 ? size : 1;
  copy_bytes(data, trace->bytes, trace->size);
  return trace->size;
}
