/* A target is the unit, linked with a search that runs it many times in one process. This is what
 * every such search needs: it draws and mutates inputs, runs them, and offers the ones that count.
 */
#ifndef SEACORAL_KIT_TARGET_TARGET_H_
#define SEACORAL_KIT_TARGET_TARGET_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "backend.h"
#include "exchange.h"

struct comparison {
  union operand {
    uint64_t integer; /* Sign-extended. */
    double real;
  } left, right;
  bool is_real;
};

/* The search itself defines sc_backend_prepare, and may define these three. */
/* Changes the bytes blindly, and returns their new number, which is at most `most`. */
size_t mutate_bytes(uint8_t* data, size_t size, size_t most);
/* The operands last seen at some condition that guards an open label; null if there is none. */
const struct comparison* some_comparison(void);
/* Some condition or switch that the last run went through; null if there was none. */
const struct comparison* recent_comparison(void);

/* runner.c */
struct run {
  long steps;
  long work; /* What it cost, in short runs. */
  bool is_clean;
  bool hangs;
  bool meets_open; /* It meets a label that no clean run had met. */
  bool stalled;    /* Nothing had been new for long, so the bounds have just grown. */
  bool tainted;    /* The process must _exit before it runs anything else. */
};

extern struct sc_fuzz_exchange* exchange;
/* The search sets this during a run whose course it has changed, which is then never offered. */
extern bool is_steered;
void* reserve(size_t size); /* Zeroed, and costs nothing until it is used. */
/* The same, but kept from one fork to the next. For sc_backend_prepare. */
void* reserve_lasting(size_t size);
void open_exchange(void); /* For sc_backend_prepare. */
void start_runs(void);    /* In each fork. */
/* Ends the process if the budget of runs is spent. The limit on steps grows with each stall; a run
 * that `most_steps` cuts shorter than that is not offered. */
struct run run_flat(const uint8_t* data, size_t size, long most_steps);
/* Large numbers make loops long. So runs are cut short, unless long ones have proved their worth,
 * and after a stall a quarter of the work goes to seeing whether they have any. `run_within` calls
 * run_flat. */
struct run run_patiently(struct run (*run_within)(const uint8_t*, size_t, long),
                         const uint8_t* data, size_t size);
void allow_runs_like(const struct run* run);
/* As parse, but the bounds grow as far as the test needs and they may. */
bool parse_seed(const uint8_t* data, size_t size);
uint64_t hash(const void* data, size_t size, uint64_t start); /* Never 0. */

/* labels.c: those of the last run. */
extern unsigned* met;
extern unsigned met_count;
extern uint32_t* hits; /* By label. */
extern unsigned last_label;
extern bool is_in_call; /* Of the entry point, during which labels count. */
void start_labels(void);
void forget_labels(void);
bool is_open(unsigned label);
bool any_label_open(void);
bool meets_open_label(void);
/* Whether the labels make the run worth an offer, which is then taken as made. */
bool claim_offer(bool is_clean);

/* values.c */
void seed_random(uint64_t seed);
uint64_t random_below(uint64_t limit); /* 0 if the limit is. */
uint64_t random_bits(void);
bool one_in(unsigned n);
uint64_t load_integer(const unsigned char* from, const struct sc_domain* domain);
void store_integer(unsigned char* to, const struct sc_domain* domain, uint64_t value);
double load_real(const unsigned char* from, unsigned size);
void store_real(unsigned char* to, unsigned size, double value);
void generate_value(unsigned char* to, const struct sc_domain* domain);
/* `peer` is some other value of the same size among the inputs, or null. */
void mutate_value(unsigned char* value, const struct sc_domain* domain, const unsigned char* peer);

/* If the value is the comparison's left operand, makes it the right one or a neighbour of that. */
bool aim_value(unsigned char* value, const struct sc_domain* domain, const struct comparison* seen);

/* trace.c: the draws of one build of the inputs, as a tree. */
enum { DRAW = -1, NONE = -1, MAX_NODES = 1 << 18, MAX_FLAT = 1 << 25 };

struct node {
  int kind; /* DRAW, or an sc_span_kind. */
  int tag;
  int next; /* The first node that is not inside it. */
  uint32_t offset;
  uint32_t count; /* The rest is for draws. */
  uint32_t most;
  const struct sc_domain* domain;
};

struct trace {
  struct node* nodes;
  int count;
  unsigned char* bytes;
  size_t size;
  bool whole;      /* The inputs were built to the end. */
  bool is_current; /* No bound has grown since. */
  bool shares;
  unsigned nulls;
  int cut; /* The bound that stopped it, or NONE. */
};

/* One change to make while the inputs are built again from the present trace. */
struct edit {
  enum { KEEP, REPLACE, INSERT, REMOVE, RESIZE } kind;
  int node;                   /* Which to replace, remove, resize, or insert before. */
  int parent;                 /* For INSERT. */
  int from;                   /* The node to copy, or NONE for random values. */
  const unsigned char* bytes; /* For RESIZE: a draw's new values. */
  uint32_t count;
};

extern struct trace* trace; /* Of the last build. */
extern bool may_share;
/* For bytes that are mutated blindly: a length or a pointer that breaks a bound is made to fit. */
extern bool fits_to_bounds;
void start_traces(void);
/* Makes the next build draw from these bytes. */
void draw_from(const uint8_t* data, size_t size);
/* The same, if they are the present trace's. Its nodes then stay as they are, which is quicker. */
bool draw_again(const uint8_t* data, size_t size);
bool is_traced(const uint8_t* data, size_t size);
/* These build the inputs without making the call, and return whether they are legal. */
bool parse(const uint8_t* data, size_t size);
bool rebuild(struct edit edit);
bool generate(void);

/* words.c */
void learn_words(void); /* From the present trace. */
/* Some values that would fit a draw of this domain, and how many. Null if there are none. */
const unsigned char* pick_word(const struct sc_domain* domain, uint32_t* count);

/* Most values are short, and for those a call of ASan's memcpy would take ten times as long. */
static inline void copy_bytes(void* to, const void* from, size_t size) {
  if (size == 1) {
    memcpy(to, from, 1);
  } else if (size == 2) {
    memcpy(to, from, 2);
  } else if (size == 4) {
    memcpy(to, from, 4);
  } else if (size == 8) {
    memcpy(to, from, 8);
  } else {
    sc_plain_copy(to, from, size);
  }
}

/* mutate.c: changes the present trace. Returns whether the result is legal. */
bool mutate(void);

#endif /* SEACORAL_KIT_TARGET_TARGET_H_ */
