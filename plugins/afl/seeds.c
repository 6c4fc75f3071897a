/* A custom mutator for afl-fuzz, whose mutations are the other analyzers' tests. */
#include "hand_over.h"

static uint64_t cursor;

void* afl_custom_init(void* fuzzer, unsigned seed) {
  (void)fuzzer, (void)seed;
  return &map_exchange()->seeds;
}

void afl_custom_deinit(void* seeds) { (void)seeds; }

uint32_t afl_custom_fuzz_count(void* seeds, const uint8_t* parent, size_t size) {
  (void)parent, (void)size;
  struct sc_fuzz_entry entry;
  uint32_t count = 0;
  for (uint64_t ahead = cursor; fuzz_next(seeds, &ahead, &entry) != NULL;) count++;
  return count;
}

size_t afl_custom_fuzz(void* seeds, const uint8_t* parent, size_t size, const uint8_t** result,
                       const uint8_t* other, size_t other_size, size_t most) {
  (void)other, (void)other_size;
  struct sc_fuzz_entry entry;
  const uint8_t* seed = fuzz_next(seeds, &cursor, &entry);
  *result = seed != NULL ? seed : parent;
  return seed == NULL ? size : entry.size < most ? entry.size : most;
}
