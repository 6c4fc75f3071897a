/* Which labels a run meets, and whether they are worth an offer. */
#include "target.h"

/* An offer may fail to replay, so a label that stays open is offered again, after a while. */
enum { MAX_CLEAN_OFFERS = 4, RUNS_BETWEEN_OFFERS = 20000, MAX_FAILED_OFFERS = 2 };

unsigned* met;
unsigned met_count;
uint32_t* hits;
unsigned last_label;
bool is_in_call;

static uint64_t* offered_at; /* By label, in runs. */

void start_labels(void) {
  met = reserve((sc_label_count + 1) * sizeof *met);
  hits = reserve((sc_label_count + 1) * sizeof *hits);
  offered_at = reserve((sc_label_count + 1) * sizeof *offered_at);
}

void forget_labels(void) {
  while (met_count > 0) hits[met[--met_count]] = 0;
  last_label = 0;
  is_in_call = false;
}

void sc_fuzz_phase(int phase) {
  is_in_call = phase == SC_CALL;
  trace->whole = true;
}

void sc_fuzz_hit(unsigned label) {
  SC_NATIVE_STEP();
  last_label = label;
  if (is_in_call && hits[label]++ == 0) met[met_count++] = label;
}

bool is_open(unsigned label) {
  const struct sc_fuzz_label* shared = &exchange->labels[label];
  return label - 1 < sc_label_count && !shared->decided && shared->clean_offers == 0;
}

bool any_label_open(void) {
  for (unsigned label = 1; label <= sc_label_count; label++) {
    if (is_open(label)) return true;
  }
  return false;
}

bool meets_open_label(void) {
  for (unsigned i = 0; i < met_count; i++) {
    if (is_open(met[i]) && !exchange->labels[met[i]].needs_fault) return true;
  }
  return false;
}

static bool deserves_offer(unsigned label, bool is_clean) {
  struct sc_fuzz_label* shared = &exchange->labels[label];
  if (label == 0 || shared->decided) return false;
  if (shared->needs_fault) {
    /* Only a run that fails can cover it, so those count as clean ones do for other labels. */
    if (is_clean) return false;
  } else if (!is_clean) {
    return is_open(label) && shared->failed_offers < MAX_FAILED_OFFERS && ++shared->failed_offers;
  }
  if (shared->clean_offers == MAX_CLEAN_OFFERS ||
      (shared->clean_offers > 0 && exchange->runs < offered_at[label] + RUNS_BETWEEN_OFFERS)) {
    return false;
  }
  shared->clean_offers++;
  offered_at[label] = exchange->runs;
  return true;
}

bool claim_offer(bool is_clean) {
  bool deserves = false;
  for (unsigned i = 0; i < met_count; i++) deserves |= deserves_offer(met[i], is_clean);
  return deserves;
}
