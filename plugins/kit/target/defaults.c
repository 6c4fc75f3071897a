/* For a search that has nothing better. */
#include "target.h"

__attribute__((weak)) size_t mutate_bytes(uint8_t* data, size_t size, size_t most) {
  (void)most;
  if (size > 0) data[random_below(size)] = random_bits();
  return size;
}

__attribute__((weak)) const struct comparison* some_comparison(void) { return NULL; }

__attribute__((weak)) const struct comparison* recent_comparison(void) { return NULL; }
