/* The search's loop: seeds, attempts at goals, and random changes of any kind in between. */
#include <limits.h>
#include <unistd.h>

#include "search.h"

/* Work is counted in short runs. */
enum { LEAST_EXPLORING = 200, IDLE_WITHOUT_REALS = 300000 };

struct progress* progress;

void sc_backend_prepare(void) {
  open_exchange();
  find_probes();
  reserve_goals();
  progress = reserve_lasting(sizeof *progress);
}

static struct run run_within(const uint8_t* data, size_t size, long steps) {
  forget_events();
  const struct run run = run_flat(data, size, steps);
  if (run.tainted) _exit(0);
  if (run.is_clean && run.meets_open) progress->gained_at = exchange->work;
  if (!is_steered && trace->whole && note_goals(run.is_clean)) allow_runs_like(&run);
  return run;
}

void try_input(const uint8_t* data, size_t size) { run_patiently(run_within, data, size); }

static void take_seeds(void) {
  struct sc_fuzz_entry entry;
  const unsigned char* seed = NULL;
  while ((seed = fuzz_next(&exchange->seeds, &progress->seed_cursor, &entry)) != NULL) {
    if (parse_seed(seed, entry.size)) run_within(seed, entry.size, LONG_MAX);
  }
}

/* Changes the last input, in a scalar or in its shape. Returns whether the result is legal. */
static bool change_input(void) {
  const struct variable variable = any_scalar();
  if (variable.value == NULL || one_in(3)) return mutate();
  const struct variable other = any_scalar();
  jump(&variable, &other);
  return true;
}

/* A short walk, from which the goals keep whatever comes nearer. */
static void explore(const struct start* start) {
  bool is_legal = start != NULL ? parse(start->bytes, start->size) : generate();
  if (start == NULL && is_legal) try_input(trace->bytes, trace->size);
  do {
    is_legal = is_legal && trace->whole && change_input();
    if (is_legal) try_input(trace->bytes, trace->size);
  } while (is_legal && !one_in(4));
  exchange->work++;
}

int main(void) {
  seed_random(hash(&exchange->forks, sizeof exchange->forks, exchange->seed));
  reserve_point();
  start_runs();
  while (progress->has_reals || exchange->work < progress->gained_at + IDLE_WITHOUT_REALS) {
    take_seeds();
    struct goal* goal = any_label_open() ? choose_goal() : NULL;
    const uint64_t before = exchange->work;
    if (goal != NULL) attempt(goal);
    const uint64_t spent = exchange->work - before;
    if (goal != NULL) goal->spent += spent;
    for (const uint64_t end = exchange->work + LEAST_EXPLORING + spent / 4; exchange->work < end;) {
      explore(one_in(8) ? NULL : goal != NULL && one_in(2) ? choose_start(goal) : any_start());
    }
  }
  exchange->finished = FUZZ_GAVE_UP;
  _exit(0);
}
