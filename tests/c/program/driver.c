/* Runs a labelled file's `main`, and prints what its hooks see: "@N" for a hit on site N. */
#include <sanitizer/asan_interface.h>
#include <stdio.h>

#include "backend.h"

enum { SITES = 1 << 17, NULL_PAGE = 4096, UNSET_STACK = 0xAA, UNSET_HEAP = 0xBE };

unsigned TEST_LABELS[SITES];
int sc_user_main(void);

void test_hit(unsigned site) { printf("@%u\n", site); }
void test_note(const char* text) { puts(text); }
void sc_assume_hook(int holds) { printf("assume %d\n", holds); }
void sc_assert_hook(int holds) { printf("assert %d\n", holds); }

double test_operand(const char* side, double value) {
  printf("%s %.0f\n", side, value);
  return value;
}

int test_within(const void* base, long offset) {
  const unsigned long start = (unsigned long)base + (offset < 0 ? offset : 0);
  return (unsigned long)base >= NULL_PAGE &&
         !__asan_region_is_poisoned((void*)start, offset < 0 ? -offset : offset);
}

int test_readable(const void* base, long offset, unsigned long size, unsigned long alignment) {
  if ((unsigned long)base % alignment != 0 || !test_within(base, offset) ||
      !test_within((const char*)base + offset, (long)size)) {
    return 0;
  }
  const unsigned char first = ((const unsigned char*)base)[offset];
  return first != UNSET_STACK && first != UNSET_HEAP;
}

const char* __asan_default_options(void) { return "detect_leaks=0"; }

int main(void) {
  setbuf(stdout, NULL);
  for (unsigned site = 0; site < SITES; ++site) TEST_LABELS[site] = site;
  return sc_user_main();
}
