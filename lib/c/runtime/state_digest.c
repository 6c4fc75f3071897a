#include "lib/c/runtime/state_digest.h"

#include "lib/c/runtime/access_log.h"
#include "lib/c/runtime/call_log.h"
#include "lib/c/runtime/internal.h"

enum { MOST_BLOCKS = 512, MOST_BYTES = 1 << 16 };

/* The heap and the stack lie between these, and few numbers do. */
static const uint64_t lowest_address = (uint64_t)1 << (sizeof(void*) > 4 ? 46 : 31);
static const uint64_t highest_address = (uint64_t)1 << 48;

static uint64_t digest;
static void* const* blocks;
static size_t block_count;

static void add(uint64_t value) {
  digest = (digest ^ value) * 0x9E3779B97F4A7C15;
  digest ^= digest >> 29;
}

/* Blocks lie elsewhere in each run, so a pointer counts by its block's number and its offset. */
static void add_word(uintptr_t word) {
  if (word < lowest_address || word >= highest_address || sc_is_static((const void*)word)) {
    add(word);
    return;
  }
  const void* block = __sanitizer_get_allocated_begin((const void*)word);
  if (block == NULL) block = __sanitizer_get_allocated_begin((const void*)(word - 1));
  /* With 32 bits, every negative number looks like an address. */
  if (block == NULL && sizeof word == 4) add(word);
  size_t number = 0;
  while (number < block_count && blocks[number] != block) number++;
  add(number);
  if (number < block_count) add(word - (uintptr_t)block);
}

static void add_memory(const void* begin, size_t size) {
  const size_t words = size / sizeof(uintptr_t);
  for (size_t i = 0; i < words; i++) {
    uintptr_t word = 0;
    __builtin_memcpy(&word, (const char*)begin + i * sizeof word, sizeof word);
    add_word(word);
  }
  for (size_t i = words * sizeof(uintptr_t); i < size; i++) add(((const unsigned char*)begin)[i]);
}

static void add_global(const uintptr_t* word) {
  add((uintptr_t)word);
  add_word(*word);
}

uint64_t sc_state_digest(void) {
  digest = 0;
  blocks = sc_tracked_blocks(&block_count);
  add(block_count);
  if (block_count > MOST_BLOCKS) block_count = MOST_BLOCKS;
  add(sc_outcome.ending);
  add((uint64_t)sc_outcome.exit_status);
  for (size_t i = 0; i < block_count; i++) {
    const int is_live = __sanitizer_get_ownership(blocks[i]);
    const size_t size = is_live ? __sanitizer_get_allocated_size(blocks[i]) : 0;
    add((uint64_t)is_live);
    add_memory(blocks[i], size < MOST_BYTES ? size : MOST_BYTES);
  }
  sc_visit_changed_globals(add_global); /* The call's result is among them. */
  add_memory(sc_calls.text, sc_calls.size);
  sc_settle_accesses();
  for (uint32_t i = 0; i < sc_accesses.count; i++) {
    add(sc_accesses.items[i].address);
    add_word(sc_accesses.items[i].value);
    add(sc_accesses.items[i].count);
  }
  return digest;
}

uint32_t sc_count_live_blocks(void) {
  uint32_t live = 0;
  blocks = sc_tracked_blocks(&block_count);
  for (size_t i = 0; i < block_count; i++) live += __sanitizer_get_ownership(blocks[i]) != 0;
  return live;
}
