#define _GNU_SOURCE
#include "lib/c/runtime/choices.h"

#include <string.h>
#include <strings.h>
#include <wchar.h>

#include "lib/c/program/comparisons.h"

/* Variant 0 has 0xAA in locals. With these, each bit is seen both ways, and a number is seen as
 * positive, zero and -1. */
static const unsigned char fills[SC_VARIANTS] = {0x55, 0x00, 0xFF};
/* One changes its sign in a signed char, one is small, and one is lost in any char. */
static const int magnitudes[SC_VARIANTS] = {254, 3, 4096};

struct sc_choices sc_chosen;
static unsigned comparisons;

void sc_twin_fill(void* begin, size_t size) {
  if (size == 0) return;
  sc_chosen.met |= SC_MET_UNSET;
  if (sc_chosen.variant > 0) memset(begin, fills[sc_chosen.variant - 1], size);
}

int sc_twin_scale(int value) {
  if (value == 0 || sc_chosen.variant == 0) return value;
  if (!(sc_chosen.met & SC_MET_MAGNITUDE)) comparisons = 0;
  sc_chosen.met |= SC_MET_MAGNITUDE;
  /* Two results differ, or their difference would pass for fixed. */
  const int magnitude = magnitudes[sc_chosen.variant - 1] + (int)(comparisons++ % 16);
  return value < 0 ? -magnitude : magnitude;
}

#define SCALED(name, parameters, arguments) \
  int sc_twin_##name parameters { return sc_twin_scale(name arguments); }
SC_COMPARISONS(SCALED)
