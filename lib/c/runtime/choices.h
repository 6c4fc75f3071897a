/* What C leaves open, and a run can choose: what unset memory holds, and how far from zero the
 * result of a comparison is. */
#ifndef SEACORAL_LIB_C_RUNTIME_CHOICES_H_
#define SEACORAL_LIB_C_RUNTIME_CHOICES_H_

#include <stddef.h>
#include <stdint.h>

/* Variant 0 leaves all to the compiler and the sanitizers. The others count from 1. */
enum { SC_VARIANTS = 3 };

enum { SC_MET_UNSET = 1, SC_MET_MAGNITUDE = 2 };

struct sc_choices {
  uint32_t variant;
  uint32_t met;       /* The kinds of choice that the run has come to. */
  uint64_t path;      /* A hash of the way that it has taken through the code. */
  char arguments[24]; /* A letter for the type of each variadic argument that it has taken. */
};
extern struct sc_choices sc_chosen;

/* For memory that the code has yet to set. */
void sc_twin_fill(void* begin, size_t size);
/* Another number with the same sign. */
int sc_twin_scale(int value);

#endif /* SEACORAL_LIB_C_RUNTIME_CHOICES_H_ */
