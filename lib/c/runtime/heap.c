/* Keeps track of the blocks that a run allocates, so that none is left for the next. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/c/runtime/choices.h"
#include "lib/c/runtime/internal.h"

enum { MAX_BLOCKS = 1 << 20 };
static const size_t max_live_bytes = (size_t)1 << 29;
static const size_t impossible_size = (size_t)1 << (sizeof(size_t) > 4 ? 47 : 31);

size_t sc_native_bytes_per_step;

/* Freed blocks stay listed: ASan knows which they are, and does not hand them out again soon. */
static void* blocks[MAX_BLOCKS];
static size_t block_count;
static size_t listed_bytes;
static void* inputs[SC_MAX_OBJECTS];
static size_t input_count;
static unsigned allocations; /* Since failures were asked for. */
static unsigned first_failure;
static unsigned more_failures;

static void forget_freed(void) {
  size_t kept = 0;
  listed_bytes = 0;
  for (size_t i = 0; i < block_count; i++) {
    if (!__sanitizer_get_ownership(blocks[i])) continue;
    listed_bytes += __sanitizer_get_allocated_size(blocks[i]);
    blocks[kept++] = blocks[i];
  }
  block_count = kept;
}

/* A size that no machine has fails everywhere. One that is only too much for us might succeed in
 * the exported test, so no test can be made of that run. */
static int admit(size_t size) {
  const int fails = first_failure != 0 && ++allocations - first_failure <= more_failures;
  if (fails || size >= impossible_size) {
    errno = ENOMEM;
    return 0;
  }
  if (!sc_running) return 1;
  if (size > sc_options.max_allocation) sc_native_reject();
  if (sc_native_bytes_per_step != 0) {
    sc_native_steps -= (long)(size / sc_native_bytes_per_step);
    if (sc_native_steps < 0) sc_native_out_of_steps();
  }
  if (block_count == MAX_BLOCKS || listed_bytes > 2 * max_live_bytes) {
    forget_freed();
    if (block_count > MAX_BLOCKS / 2 || listed_bytes > max_live_bytes) sc_native_reject();
  }
  listed_bytes += size;
  return 1;
}

static void* track(void* block) {
  if (block != NULL && sc_running) blocks[block_count++] = block;
  return block;
}

/* Tracks a block whose bytes from `begin` to `end` are unset. */
static void* track_unset(char* block, size_t begin, size_t end) {
  if (block != NULL && begin < end) sc_twin_fill(block + begin, end - begin);
  /* ASan would let the code use one byte of an empty block. */
  if (block != NULL && end == 0) __asan_poison_memory_region(block, 1);
  return track(block);
}

static void check_owned(const void* block, uintptr_t place) {
  if (block == NULL || !sc_running || __sanitizer_get_ownership(block)) return;
  sc_fatal_fault(sc_is_tracked(block) ? "double-free" : "bad-free", place, &block);
}

void sc_native_fail_allocations(unsigned first, unsigned more) {
  allocations = 0;
  first_failure = first;
  more_failures = more;
}

void* sc_native_malloc(size_t size) {
  return admit(size) ? track_unset(malloc(size), 0, size) : NULL;
}

void* sc_native_calloc(size_t count, size_t size) {
  size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total)) total = SIZE_MAX;
  return admit(total) ? track(calloc(count, size)) : NULL;
}

void* sc_native_realloc(void* block, size_t size) {
  check_owned(block, SC_CALLER());
  const size_t kept = __sanitizer_get_ownership(block) ? __sanitizer_get_allocated_size(block) : 0;
  return admit(size) ? track_unset(realloc(block, size), kept, size) : NULL;
}

void* sc_native_block(void* old, size_t size) { return sc_native_realloc(old, size); }

void* sc_native_aligned_alloc(size_t alignment, size_t size) {
  return admit(size) ? track_unset(aligned_alloc(alignment, size), 0, size) : NULL;
}

/* The text is read even if the allocation fails. */
char* sc_native_strdup(const char* text) {
  return admit(strlen(text)) ? track(strdup(text)) : NULL;
}

char* sc_native_strndup(const char* text, size_t most) {
  return admit(strnlen(text, most)) ? track(strndup(text, most)) : NULL;
}

void sc_native_free(void* block) {
  check_owned(block, SC_CALLER());
  free(block);
}

void* sc_native_input(size_t size) {
  /* A size is a multiple of its type's alignment, which may be more than malloc's. */
  const size_t alignment = size & -size;
  void* block = NULL;
  if (input_count == SC_MAX_OBJECTS || !admit(size)) sc_native_reject();
  if (alignment > 16) {
    block = aligned_alloc(alignment < 256 ? alignment : 256, size);
    if (block != NULL) memset(block, 0, size);
  } else {
    /* realloc copies the one byte of an empty block, which must then look unset. */
    block = size > 0 ? calloc(size, 1) : malloc(1);
  }
  if (block == NULL) sc_native_reject();
  if (size == 0) __asan_poison_memory_region(block, 1);
  return inputs[input_count++] = track(block);
}

int sc_is_input(const void* address) {
  const void* block = __sanitizer_get_allocated_begin(address);
  for (size_t i = 0; block != NULL && i < input_count; i++) {
    if (inputs[i] == block) return 1;
  }
  return 0;
}

int sc_is_tracked(const void* block) {
  for (size_t i = 0; i < block_count; i++) {
    if (blocks[i] == block) return 1;
  }
  return 0;
}

void* const* sc_tracked_blocks(size_t* count) {
  *count = block_count;
  return blocks;
}

void sc_free_leftovers(void) {
  for (size_t i = 0; i < block_count; i++) {
    if (__sanitizer_get_ownership(blocks[i])) free(blocks[i]);
  }
  block_count = input_count = listed_bytes = first_failure = 0;
}
