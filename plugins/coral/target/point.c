/* The input that an attempt improves, seen as a vector of scalars. */
#include <math.h>

#include "search.h"

enum { WORK_PER_ATTEMPT = 20000, MAX_SCALARS = 1 << 16, MAX_TRIED = 256, NUDGES = 3, WIDEST = 16 };

struct variable variables[MAX_VARIABLES];
unsigned variable_count;
double best;

static unsigned char* point;
static size_t point_size;
static struct variable* scalars;
static unsigned scalar_count;
static unsigned char saved[MAX_VARIABLES][WIDEST];
static uint64_t deadline; /* In work. */

void reserve_point(void) {
  point = reserve(MAX_FLAT);
  scalars = reserve(MAX_SCALARS * sizeof *scalars);
}

bool is_real(const struct variable* variable) { return variable->domain->kind == SC_FLOAT; }

double real_of(const struct variable* variable) {
  return load_real(variable->value, variable->domain->size);
}

void set_real(const struct variable* variable, double value) {
  store_real(variable->value, variable->domain->size, value);
}

static bool holds_scalars(const struct node* node) {
  return node->kind == DRAW && node->domain->kind < SC_POINTER && node->count > 0;
}

struct variable any_scalar(void) {
  for (int i = 0, first = (int)random_below(trace->count); i < trace->count; i++) {
    const struct node* node = &trace->nodes[(first + i) % trace->count];
    if (!holds_scalars(node)) continue;
    progress->has_reals |= node->domain->kind == SC_FLOAT;
    const size_t offset = node->offset + random_below(node->count) * node->domain->size;
    return (struct variable){trace->bytes + offset, node->domain};
  }
  return (struct variable){NULL, NULL};
}

bool start_from(const struct start* start) {
  deadline = exchange->work + WORK_PER_ATTEMPT;
  memcpy(point, start->bytes, point_size = start->size);
  try_input(point, point_size);
  scalar_count = 0;
  for (const struct node* node = trace->nodes; node != trace->nodes + trace->count; node++) {
    for (size_t i = 0; holds_scalars(node) && i < node->count && scalar_count < MAX_SCALARS; i++) {
      unsigned char* value = point + node->offset + i * node->domain->size;
      scalars[scalar_count++] = (struct variable){value, node->domain};
    }
  }
  return trace->whole;
}

double evaluate(void) {
  try_input(point, point_size);
  return score_run();
}

bool is_over(void) { return best == 0 || exchange->work > deadline; }

static bool has_influence(const struct variable* scalar) {
  unsigned char before[WIDEST];
  bool matters = false;
  memcpy(before, scalar->value, scalar->domain->size);
  for (int i = 0; i < NUDGES && !matters; i++) {
    if (i > 0) {
      generate_value(scalar->value, scalar->domain);
    } else if (is_real(scalar)) {
      set_real(scalar, isfinite(real_of(scalar)) ? -1e6 - 3 * real_of(scalar) : 1);
    } else {
      *scalar->value ^= 1;
    }
    matters = evaluate() != best;
  }
  memcpy(scalar->value, before, scalar->domain->size);
  return matters;
}

/* A few are all taken: one may matter only once another has moved. */
void choose_variables(void) {
  const bool takes_all = scalar_count <= 4;
  variable_count = 0;
  for (unsigned i = 0; i < scalar_count && i < MAX_TRIED && variable_count < MAX_VARIABLES; i++) {
    /* The start of a long array is the part most likely to be read. */
    const unsigned left = scalar_count - i;
    struct variable* chosen = &scalars[i + random_below(left > 16 && one_in(2) ? 16 : left)];
    const struct variable scalar = *chosen;
    *chosen = scalars[i];
    scalars[i] = scalar;
    if (takes_all || (!is_over() && (has_influence(&scalar) || one_in(scalar_count / 2)))) {
      variables[variable_count++] = scalar;
    }
  }
}

void save_variables(void) {
  for (unsigned i = 0; i < variable_count; i++) {
    memcpy(saved[i], variables[i].value, variables[i].domain->size);
  }
}

void restore_variables(void) {
  for (unsigned i = 0; i < variable_count; i++) {
    memcpy(variables[i].value, saved[i], variables[i].domain->size);
  }
}

bool keep_if_better(void) {
  const double score = evaluate();
  if (score >= best) {
    restore_variables();
    return false;
  }
  best = score;
  save_variables();
  return true;
}
