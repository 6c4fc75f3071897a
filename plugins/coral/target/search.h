/* What the files of the search share. */
#ifndef SEACORAL_PLUGINS_CORAL_TARGET_SEARCH_H_
#define SEACORAL_PLUGINS_CORAL_TARGET_SEARCH_H_

#include "../probe.h"
#include "seacoral/kit/target/target.h"

/* probes.c: what the last run compared, and how far that is from a wanted path. */
enum { MAX_EVENTS = 4096 };

struct event {
  unsigned probe;
  bool outcome;      /* The one that its operands give, even if it was held to the other. */
  uint64_t distance; /* To the other outcome, in ULPs or units; at least 1. */
  struct comparison operands;
};

/* A probe, over the whole of the last run. */
struct visit {
  uint64_t run;
  uint64_t path;         /* A hash of the outcomes before it was first reached. */
  uint64_t distances[2]; /* The least to each outcome; 0 for one that it had. */
  unsigned count;
};

/* A path to follow. Its last outcome is the one that no run along it has had yet. */
struct guide {
  struct event steps[MAX_EVENTS];
  unsigned length;
  bool any_path; /* The last step may be reached in any way. */
  /* Comparisons of reals take the guide's outcome whatever their operands, so that one run measures
   * every clause of the path condition. */
  bool holds;
};

extern const struct sc_probe* probes;
extern unsigned probe_count;
extern struct event events[MAX_EVENTS]; /* The first few of each probe. */
extern unsigned event_count;
extern struct visit* visits; /* By probe. */
extern unsigned* visited;
extern unsigned visited_count;
extern struct guide guide;
void find_probes(void);
void forget_events(void);
bool was_visited(unsigned probe);
/* The last run's distance from the guide, on a log scale; 0 if it followed it to the end. */
double score_run(void);
int64_t ordered(double value); /* Neighbouring doubles get neighbouring integers. */
double from_ordered(int64_t key);

/* goals.c: each outcome of each probe is a goal, until a clean run has had it. */
enum { STARTS = 8 };

struct start {
  unsigned char* bytes; /* Null if there is none yet. */
  uint32_t size;
  uint32_t room;
  uint64_t distance;
  uint64_t path;
};

struct goal {
  bool is_met;
  uint64_t spent;              /* Work. */
  struct start starts[STARTS]; /* The nearest input, then near ones that come by different paths. */
};

extern struct goal* goals; /* At twice the probe, plus the outcome. */
void reserve_goals(void);
/* Keeps the last run's input wherever it is the nearest. Returns whether it met a goal. */
bool note_goals(bool is_clean);
struct goal* choose_goal(void); /* Null if none that has been reached is left. */
const struct start* choose_start(const struct goal* goal);
const struct start* any_start(void); /* Null before the first comparison. */

/* main.c */
struct progress {
  uint64_t gained_at; /* The work done when a label was last gained. */
  uint64_t seed_cursor;
  bool has_reals;
};

extern struct progress* progress;
/* Runs an input, and lets every goal learn from it. */
void try_input(const uint8_t* data, size_t size);

/* point.c: the input that is being improved. Only its scalars change, so its shape stays. */
enum { MAX_VARIABLES = 32 };

struct variable {
  unsigned char* value;
  const struct sc_domain* domain;
};

extern struct variable variables[MAX_VARIABLES];
extern unsigned variable_count;
extern double best; /* The point's score. */
void reserve_point(void);
bool start_from(const struct start* start); /* Runs it too. False if it cannot be built. */
void choose_variables(void);                /* Some of the scalars that the score depends on. */
struct variable any_scalar(void);           /* Its value is null if the last input has none. */
double evaluate(void);
bool is_over(void); /* The guide has been followed, or the attempt has had its share of work. */
void save_variables(void);
void restore_variables(void);
/* Evaluates the point, and goes back to the saved one unless this is better. */
bool keep_if_better(void);
bool is_real(const struct variable* variable);
double real_of(const struct variable* variable);
void set_real(const struct variable* variable, double value);

/* jumps.c: changes that no slope leads to. `other` is any variable, and may change too. */
void jump(const struct variable* variable, const struct variable* other);

/* descent.c: one variable at a time. The one at `frozen`, if any, waits for the second round. */
void descend(unsigned frozen);

/* newton.c: all reals at once. The guide must hold. */
void solve_by_newton(void);

/* attempt.c */
void attempt(struct goal* goal);

#endif /* SEACORAL_PLUGINS_CORAL_TARGET_SEARCH_H_ */
