/* Runs each input that the relay hands over. */
#include "feedback.h"

static struct hand_over* shared;

void sc_backend_prepare(void) {
  open_exchange();
  shared = (struct hand_over*)exchange->own;
}

static struct run run_within(const uint8_t* data, size_t size, long steps) {
  begin_feedback(shared);
  return run_flat(data, size, steps);
}

/* afl-fuzz is about to try these, and they may need larger bounds. */
static void make_room_for_seeds(void) {
  static uint64_t cursor;
  struct sc_fuzz_entry entry;
  for (const uint8_t* seed = NULL; (seed = fuzz_next(&exchange->seeds, &cursor, &entry)) != NULL;) {
    parse_seed(seed, entry.size);
  }
}

int main(void) {
  start_runs();
  /* The last fork died in this run. */
  if (shared->started != shared->answered) {
    begin_feedback(shared);
    end_feedback(&(struct run){.hangs = true});
    announce(&shared->answered, shared->started);
  }
  for (bool is_tainted = false; !is_tainted;) {
    shared->started = await_change(&shared->asked, shared->answered);
    fits_to_bounds = false;
    make_room_for_seeds();
    fits_to_bounds = true;
    const struct run run = run_patiently(run_within, shared->input, shared->size);
    end_feedback(&run);
    announce(&shared->answered, shared->started);
    is_tainted = run.tainted;
  }
  _exit(0);
}
