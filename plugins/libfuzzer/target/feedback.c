/* Tells libFuzzer which labels a run met, and how close it came to those that are open. */
#include "feedback.h"

#include <math.h>

#include "feedback_hooks.h"

enum { RECENT = 64 };

struct label {
  bool is_watched;
  uint16_t best_gap;
  uint16_t best_bits;
  union operand pending;
  struct comparison seen; /* For a condition's true label. */
};

extern unsigned char sc_fuzz_counters[];

static struct label* labels;
static unsigned* watched; /* Conditions whose operands have been seen while a label was open. */
static unsigned watched_count;
static struct comparison recent[RECENT];
static uint64_t recent_count; /* In this run. */
static bool is_closer;
static unsigned rewards;

void start_feedback(void) {
  labels = reserve((sc_label_count + 2) * sizeof *labels);
  watched = reserve((sc_label_count + 1) * sizeof *watched);
  for (unsigned i = 0; i <= sc_label_count; i++) {
    labels[i].best_gap = labels[i].best_bits = UINT16_MAX;
  }
}

/* libFuzzer keeps an input for a feature that it has never seen, so each step closer gets one. */
static void reward_if_lower(uint16_t* best, unsigned level) {
  static const unsigned char counts[] = {1, 2, 3, 4, 8, 16, 32, 128};
  if (level >= *best) return;
  *best = level;
  is_closer = true;
  const unsigned slots = SC_FUZZ_REWARDS(sc_label_count);
  sc_fuzz_counters[2 * (sc_label_count + 1) + rewards % slots] = counts[rewards / slots % 8];
  rewards++;
}

/* A logarithm with four steps to each power of two. */
static unsigned level_of(uint64_t gap) {
  if (gap < 8) return gap;
  const unsigned power = 61 - __builtin_clzll(gap);
  return 4 * power + (gap >> power);
}

static unsigned level_of_real(double gap) {
  uint64_t bits = 0;
  memcpy(&bits, &gap, sizeof bits);
  return bits >> 51; /* The exponent and one more bit; NaN is furthest. */
}

static void compare(unsigned label, enum sc_fuzz_relation relation, union operand right,
                    bool is_real, bool is_signed) {
  struct label* condition = &labels[label];
  const union operand left = condition->pending;
  recent[recent_count++ % RECENT] = (struct comparison){left, right, is_real};
  if (!is_in_call || label == 0 || !(is_open(label) || is_open(label + 1))) return;
  condition->seen = (struct comparison){left, right, is_real};
  if (!condition->is_watched) watched[watched_count++] = label;
  condition->is_watched = true;

  /* Whichever label is open, the way to it is to bring the operands together. */
  if (is_real) {
    return reward_if_lower(&condition->best_gap, level_of_real(fabs(left.real - right.real)));
  }
  const bool is_less =
      is_signed ? (int64_t)left.integer < (int64_t)right.integer : left.integer < right.integer;
  reward_if_lower(&condition->best_gap,
                  level_of(is_less ? right.integer - left.integer : left.integer - right.integer));
  if (relation == SC_FUZZ_eq || relation == SC_FUZZ_ne) {
    reward_if_lower(&condition->best_bits, __builtin_popcountll(left.integer ^ right.integer));
  }
}

#define IS_REAL(type) ((type)0.5 != 0)
#define OPERAND(type, value)                                \
  (IS_REAL(type) ? (union operand){.real = (double)(value)} \
                 : (union operand){.integer = (uint64_t)(value)})
#define DEFINE_OPERANDS(kind, type)                                                       \
  type sc_fuzz_left_##kind(unsigned label, type value) {                                  \
    labels[label].pending = OPERAND(type, value);                                         \
    return value;                                                                         \
  }                                                                                       \
  type sc_fuzz_right_##kind(unsigned label, enum sc_fuzz_relation relation, type value) { \
    compare(label, relation, OPERAND(type, value), IS_REAL(type), (type) - 1 < 1);        \
    return value;                                                                         \
  }
SC_FUZZ_OPERANDS(DEFINE_OPERANDS)

/* libFuzzer passes over switches on small values, which are the usual ones. `cases` holds their
 * number, their width, and then the values. */
void __wrap___sanitizer_cov_trace_switch(uint64_t value, const uint64_t* cases) {
  const uint64_t other = cases[2 + random_below(cases[0])];
  recent[recent_count++ % RECENT] = (struct comparison){{value}, {other}, false};
}

const struct comparison* recent_comparison(void) {
  return recent_count == 0 ? NULL
                           : &recent[random_below(recent_count < RECENT ? recent_count : RECENT)];
}

const struct comparison* some_comparison(void) {
  while (watched_count > 0) {
    unsigned* label = &watched[random_below(watched_count)];
    if (is_open(*label) || is_open(*label + 1)) return &labels[*label].seen;
    *label = watched[--watched_count];
  }
  return NULL;
}

void begin_feedback(void) {
  is_closer = false;
  recent_count = 0;
}

bool end_feedback(bool is_clean) {
  for (unsigned i = 0; i < met_count; i++) {
    const unsigned label = met[i];
    const uint32_t count = hits[label];
    /* A run that fails must not use up the feature that a clean one would be kept for. */
    sc_fuzz_counters[2 * label + !is_clean] = !is_clean ? 1 : count < 255 ? count : 255;
  }
  return is_closer;
}
