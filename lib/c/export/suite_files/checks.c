/* Input blocks and checks. Link with --wrap=free and --wrap=realloc, which show what is freed. */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test.h"

#ifndef SC_MAX_BLOCKS
#define SC_MAX_BLOCKS 4096
#endif

static struct {
  const char* name;
  uintptr_t address;
  int freed;
} blocks[SC_MAX_BLOCKS];
static size_t block_count;
static unsigned allocations;
static unsigned first_failure;
static unsigned last_failure;
int sc_repeats;

void __asan_poison_memory_region(const volatile void* begin, size_t size) __attribute__((weak));
void __real_free(void* block);
void* __real_realloc(void* block, size_t size);
void __wrap_free(void* block);
void* __wrap_realloc(void* block, size_t size);

static void note_freed(const void* block) {
  for (size_t i = 0; i < block_count; i++) blocks[i].freed |= blocks[i].address == (uintptr_t)block;
}

void __wrap_free(void* block) {
  note_freed(block);
  __real_free(block);
}

void* __wrap_realloc(void* block, size_t size) {
  if (sc_allocation_fails()) return NULL;
  note_freed(block);
  return __real_realloc(block, size);
}

void sc_stop(void) { exit(1); }

void* sc_resize(void* block, size_t size) { return __wrap_realloc(block, size); }

void sc_fail_allocations(unsigned first, unsigned last) {
  allocations = 0;
  first_failure = first;
  last_failure = last;
}

int sc_allocation_fails(void) {
  if (++allocations < first_failure || allocations > last_failure) return 0;
  errno = ENOMEM;
  return 1;
}

void sc_forget_blocks(void) { block_count = 0; }

void sc_name(const char* name, const volatile void* address) {
  if (block_count == SC_MAX_BLOCKS) sc_fail("the test has more than SC_MAX_BLOCKS blocks\n");
  blocks[block_count].name = name;
  blocks[block_count].freed = 0;
  blocks[block_count++].address = (uintptr_t)address;
}

void* sc_block(const char* name, size_t offset) {
  for (size_t i = 0; i < block_count; i++) {
    if (strcmp(blocks[i].name, name) == 0) return (void*)(blocks[i].address + offset);
  }
  abort();
}

void sc_copy(void* to, const void* from, size_t size) {
  if (from == NULL) {
    memset(to, 0, size);
  } else {
    memcpy(to, from, size);
  }
}

static void* allocate(size_t size, size_t alignment) {
#ifdef __unix__
  void* block = NULL;
  return posix_memalign(&block, alignment < 16 ? 16 : alignment, size) == 0 ? block : NULL;
#else
  void* block = malloc(size);
  if ((uintptr_t)block % alignment != 0) sc_skip("malloc does not align an input as its type asks");
  return block;
#endif
}

void* sc_new(const char* name, const char* content, size_t size, size_t alignment) {
  void* block = allocate(size > 0 ? size : 1, alignment);
  if (block == NULL) sc_fail("there is no memory for %s\n", name);
  sc_copy(block, content, size);
  /* ASan would let the code read one byte of an empty block. */
  if (size == 0 && __asan_poison_memory_region != NULL) __asan_poison_memory_region(block, 1);
  sc_name(name, block);
  return block;
}

void sc_free(const volatile void* block) { __real_free((void*)(uintptr_t)block); }

int sc_is_freed(const char* name) {
  for (size_t i = 0; i < block_count; i++) {
    if (strcmp(blocks[i].name, name) == 0) return blocks[i].freed;
  }
  return 0;
}

void sc_set_bits(const volatile void* base, size_t offset, unsigned width, uintmax_t value) {
  unsigned char* bytes = (unsigned char*)(uintptr_t)base;
  for (; width > 0; width--, offset++, value >>= 1) {
    bytes[offset / 8] &= (unsigned char)~(1U << offset % 8);
    bytes[offset / 8] |= (unsigned char)((value & 1) << offset % 8);
  }
}

#define FAIL(format, ...) sc_fail("%s:%d: " format "\n", file, line, __VA_ARGS__)

void sc_check(const char* file, int line, const char* text, int holds) {
  if (!holds) FAIL("expected %s", text);
}

void sc_check_oracle(const char* file, int line, const char* text, int holds) {
  if (!holds) FAIL("the oracle rejects the result: %s", text);
}

void sc_check_int(const char* file, int line, const char* text, intmax_t actual,
                  intmax_t expected) {
  if (actual != expected) FAIL("%s is %jd, expected %jd", text, actual, expected);
}

void sc_check_uint(const char* file, int line, const char* text, uintmax_t actual,
                   uintmax_t expected) {
  if (actual != expected) FAIL("%s is %ju, expected %ju", text, actual, expected);
}

void sc_check_real(const char* file, int line, const char* text, long double actual,
                   long double expected, double tolerance) {
  const long double scale = fabsl(expected) > 1 ? fabsl(expected) : 1;
  if (isnan(actual) && isnan(expected)) return;
  if (actual == expected && !signbit(actual) == !signbit(expected)) return;
  if (tolerance > 0 && isfinite(expected) && fabsl(actual - expected) <= tolerance * scale) return;
  FAIL("%s is %.21Lg, expected %.21Lg", text, actual, expected);
}

void sc_check_text(const char* file, int line, const char* text, const volatile void* actual,
                   const char* expected) {
  const char* found = (const char*)(uintptr_t)actual;
  if (found == NULL) FAIL("%s is NULL, expected \"%s\"", text, expected);
  if (strcmp(found, expected) != 0) FAIL("%s is \"%s\", expected \"%s\"", text, found, expected);
}

void sc_note_violation(const char* file, int line, const char* text) {
  fprintf(stderr, "The call still has the results which break the contract.\n%s:%d: %s\n", file,
          line, text);
}
