/* The heap of a test: its inputs, and what the code allocates through sc_prelude.h. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __NEWLIB__
#include <malloc.h>
#endif

#include "runner.h"

enum { GUARD_SIZE = 32, GUARD_BYTE = 0xA5, UNSET_BYTE = 0xBE, FREED_BYTE = 0xDD };
static const size_t most_filled = 32767;

static struct block {
  const char* name; /* Null for one that the code allocated. */
  unsigned char* begin;
  size_t size;
  enum { LIVE, FREED, GLOBAL } state;
}* blocks;
static size_t block_count;
static size_t block_room;
static int gained;
static unsigned allocations;
static unsigned first_failure;
static unsigned last_failure;

void __asan_poison_memory_region(const volatile void* begin, size_t size) __attribute__((weak));
void* sc_malloc(size_t size);
void* sc_calloc(size_t count, size_t size);
void* sc_realloc(void* begin, size_t size);
void* sc_aligned_alloc(size_t alignment, size_t size);
char* sc_strdup(const char* text);
char* sc_strndup(const char* text, size_t most);
void sc_free(void* begin);

/* A sanitizer has better guards, and a library would not keep them in place. */
static size_t guard_size(void) {
  return __asan_poison_memory_region == NULL && sc_suite.traits & SC_SEES_EVERY_FREE ? GUARD_SIZE
                                                                                     : 0;
}

static void add_block(struct block block) {
  if (block_count == block_room) {
    block_room = 2 * block_room + 8;
    struct block* more = realloc(blocks, block_room * sizeof *blocks);
    if (more == NULL) sc_fail(NULL, 0, "there is no memory to keep track of a block");
    blocks = more;
  }
  blocks[block_count++] = block;
}

static struct block* live_block_at(const void* begin) {
  for (size_t i = block_count; i-- > 0;) {
    if (blocks[i].begin == begin && blocks[i].state == LIVE) return &blocks[i];
  }
  return NULL;
}

static struct block* block_named(const char* name) {
  for (size_t i = 0; i < block_count; i++) {
    if (blocks[i].name != NULL && strcmp(blocks[i].name, name) == 0) return &blocks[i];
  }
  abort();
}

static void* allocate(const char* name, size_t size, size_t alignment) {
  void* begin = NULL;
  const size_t whole = size + guard_size();
  if (whole < size) return NULL;
#ifdef SC_HAS_POSIX
  if (alignment > 16) {
    if (posix_memalign(&begin, alignment, whole > 0 ? whole : 1) != 0) return NULL;
  } else
#elif defined(__NEWLIB__)
  if (alignment > 8) {
    begin = memalign(alignment, whole > 0 ? whole : 1);
  } else
#endif
    begin = malloc(whole > 0 ? whole : 1);
#ifdef SC_CROSS_BUILD /* Replay would have had such a block. */
  if (begin == NULL && size <= (size_t)INT32_MAX)
    sc_skip("the target has too little memory for it");
#endif
  if (begin == NULL) return NULL;
  if ((uintptr_t)begin % alignment != 0) sc_skip("malloc does not align a block as its type asks");
  memset((char*)begin + size, GUARD_BYTE, guard_size());
  /* ASan would let the code use one byte of an empty block. */
  if (size == 0 && __asan_poison_memory_region != NULL) __asan_poison_memory_region(begin, 1);
  add_block((struct block){name, begin, size, LIVE});
  return begin;
}

static void check_guard(struct block* block) {
  for (size_t i = 0; i < guard_size(); i++) {
    if (block->begin[block->size + i] == GUARD_BYTE) continue;
    block->state = FREED; /* The heap around it may be damaged, so it is left alone. */
    sc_fail(NULL, 0, "the code wrote past the end of %s, which has %lu bytes",
            block->name != NULL ? block->name : "a block", (unsigned long)block->size);
  }
}

static int allocation_fails(void) {
  if (++allocations < first_failure || allocations > last_failure) return 0;
  errno = ENOMEM;
  return 1;
}

void* sc_aligned_alloc(size_t alignment, size_t size) {
  void* begin = allocation_fails() ? NULL : allocate(NULL, size, alignment > 0 ? alignment : 1);
  if (begin == NULL) return NULL;
  gained++;
  return memset(begin, UNSET_BYTE, size < most_filled ? size : most_filled);
}

void* sc_malloc(size_t size) { return sc_aligned_alloc(1, size); }

void* sc_calloc(size_t count, size_t size) {
  void* begin = sc_malloc(size != 0 && count > SIZE_MAX / size ? SIZE_MAX : count * size);
  return begin != NULL ? memset(begin, 0, count * size) : NULL;
}

char* sc_strndup(const char* text, size_t most) {
  size_t length = 0;
  while (length < most && text[length] != '\0') length++;
  char* copy = sc_calloc(length + 1, 1);
  return copy != NULL ? memcpy(copy, text, length) : NULL;
}

char* sc_strdup(const char* text) { return sc_strndup(text, strlen(text)); }

void sc_free(void* begin) {
  struct block* block = live_block_at(begin);
  if (block != NULL) {
    check_guard(block);
    if (guard_size() > 0)
      memset(begin, FREED_BYTE, block->size < most_filled ? block->size : most_filled);
    gained--;
    block->state = FREED;
    if (block->name == NULL) *block = blocks[--block_count];
  }
  free(begin);
}

void* sc_realloc(void* begin, size_t size) {
  const struct block* block = live_block_at(begin);
  if (begin == NULL) return sc_malloc(size);
  if (block == NULL) return allocation_fails() ? NULL : realloc(begin, size);
  const size_t kept = block->size < size ? block->size : size;
  void* moved = size > 0 ? sc_malloc(size) : NULL;
  if (size > 0 ? moved == NULL : allocation_fails()) return NULL;
  if (size > 0) memcpy(moved, begin, kept);
  sc_free(begin);
  return moved;
}

void* sc_resize(void* block, size_t size) { return sc_realloc(block, size); }

void sc_fail_allocations(unsigned first, unsigned last) {
  allocations = 0;
  first_failure = first;
  last_failure = last;
}

int sc_blocks_gained(void) { return gained; }
void sc_count_blocks(void) { gained = 0; }

void* sc_new(const char* name, const char* content, size_t size, size_t alignment) {
  void* begin = allocate(name, size, alignment);
  if (begin == NULL) sc_fail(NULL, 0, "there is no memory for %s", name);
  sc_copy(begin, content, size);
  return begin;
}

void sc_name(const char* name, const volatile void* address) {
  add_block((struct block){name, (unsigned char*)(uintptr_t)address, 0, GLOBAL});
}

void* sc_block(const char* name, size_t offset) { return block_named(name)->begin + offset; }
int sc_is_freed(const char* name) { return block_named(name)->state == FREED; }

void sc_check_blocks(void) {
  for (size_t i = 0; i < block_count; i++) {
    if (blocks[i].state == LIVE) check_guard(&blocks[i]);
  }
}

void sc_release_blocks(void) {
  for (size_t i = 0; i < block_count && sc_suite.traits & SC_SEES_EVERY_FREE; i++) {
    if (blocks[i].state == LIVE) free(blocks[i].begin);
  }
  block_count = 0;
  gained = 0;
  sc_fail_allocations(0, 0);
}
