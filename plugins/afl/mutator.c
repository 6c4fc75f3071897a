/* A custom mutator for afl-fuzz. It brings in the other analyzers' tests. It also stands in for
 * CmpLog, whose memory is laid out differently in each version: where the input holds one operand
 * of a comparison, it writes the other. */
#include <stdlib.h>

#include "hand_over.h"

enum { TRIES = 128 };

static struct sc_fuzz_exchange* exchange;
static uint64_t cursor;
static unsigned random_state;
static unsigned tries; /* On this parent. */
static struct comparisons of_parent;
static uint8_t child[MOST_INPUT + MOST_OPERAND];

void* afl_custom_init(void* fuzzer, unsigned seed) {
  (void)fuzzer;
  random_state = seed;
  return exchange = map_exchange();
}

void afl_custom_deinit(void* self) { (void)self; }

uint32_t afl_custom_fuzz_count(void* self, const uint8_t* parent, size_t size) {
  (void)self, (void)parent, (void)size;
  struct sc_fuzz_entry entry;
  uint32_t seeds = 0;
  for (uint64_t ahead = cursor; fuzz_next(&exchange->seeds, &ahead, &entry) != NULL;) seeds++;
  tries = 0;
  return seeds > 0 ? seeds : TRIES;
}

static size_t write_operand(const uint8_t* parent, size_t size) {
  const unsigned index = rand_r(&random_state) % of_parent.count % MOST_COMPARISONS;
  const struct operands* operands = &of_parent.items[index];
  const size_t width = operands->size < MOST_OPERAND ? operands->size : MOST_OPERAND;
  /* The target reads zeros past the end. */
  memcpy(child, parent, size);
  memset(child + size, 0, MOST_OPERAND);
  const size_t start = rand_r(&random_state) % (size + 1);
  size_t at = start;
  while (memcmp(child + at, operands->seen, width) != 0) {
    at = (at + 1) % (size + 1);
    if (at == start) break;
  }
  memcpy(child + at, operands->wanted, width);
  return at + width > size ? at + width : size;
}

size_t afl_custom_fuzz(void* self, const uint8_t* parent, size_t size, const uint8_t** result,
                       const uint8_t* other, size_t other_size, size_t most) {
  (void)self, (void)other, (void)other_size;
  struct sc_fuzz_entry entry;
  *result = fuzz_next(&exchange->seeds, &cursor, &entry);
  if (*result != NULL) return entry.size < most ? entry.size : most;
  /* The first try runs the parent as it is, to learn what it compares. */
  *result = parent;
  if (++tries == 2) of_parent = ((struct hand_over*)exchange->own)->comparisons;
  if (tries == 1 || of_parent.count == 0 || size + MOST_OPERAND > MOST_INPUT) return size;
  *result = child;
  return write_operand(parent, size);
}
