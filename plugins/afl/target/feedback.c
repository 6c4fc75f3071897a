/* Fills AFL's map: the first half with edges and labels, the second with how much of each
 * comparison's operands agrees. */
#include "feedback.h"

#include "../hand_over.h"

enum { HALF = MAP_BYTES / 2, MOST_AGREEING = 32 };

static uint8_t* map;

static void count(uint32_t slot) {
  if (map[slot % HALF] < UINT8_MAX) map[slot % HALF]++;
}

void begin_feedback(uint8_t* into) {
  map = into;
  memset(map, 0, MAP_BYTES);
}

void end_feedback(const struct run* run) {
  /* A run that fails must not use up what a clean one would be kept for. */
  if (!run->is_clean || (trace->shares && !run->meets_open)) memset(map, 0, MAP_BYTES);
  for (unsigned i = 0; i < met_count && !run->hangs; i++) {
    count(HALF - 1 - (2 * met[i] + run->is_clean) % HALF);
  }
  /* afl-fuzz takes an empty map for a program with no instrumentation. */
  map[0] = 1;
}

void __sanitizer_cov_trace_pc_guard_init(uint32_t* first, const uint32_t* end) {
  static uint32_t edges;
  while (first < end && *first == 0) *first++ = ++edges;
}

void __sanitizer_cov_trace_pc_guard(const uint32_t* edge) {
  if (map != NULL) count(*edge);
}

static void note_agreement(const void* place, unsigned amount) {
  extern const char __executable_start[];
  if (!is_in_call) return;
  const uint32_t offset = (uintptr_t)place - (uintptr_t)__executable_start;
  map[HALF + (((offset * 0x9E3779B1U) >> 16) + amount) % HALF] = 1;
}

static unsigned equal_bytes(uint64_t difference, unsigned size) {
  unsigned equal = 0;
  for (unsigned i = 0; i < size; i++) equal += (uint8_t)(difference >> 8 * i) == 0;
  return equal;
}

#define DEFINE_COMPARISON(name, type)                                                   \
  void __sanitizer_cov_trace_##name(type left, type right) {                            \
    note_agreement(__builtin_return_address(0), equal_bytes(left ^ right, sizeof left)); \
  }
DEFINE_COMPARISON(cmp2, uint16_t)
DEFINE_COMPARISON(cmp4, uint32_t)
DEFINE_COMPARISON(cmp8, uint64_t)
DEFINE_COMPARISON(const_cmp2, uint16_t)
DEFINE_COMPARISON(const_cmp4, uint32_t)
DEFINE_COMPARISON(const_cmp8, uint64_t)

/* `cases` holds their number, their width in bits, and then the values. */
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t* cases) {
  for (uint64_t i = 0; i < cases[0] && i < MOST_AGREEING; i++) {
    note_agreement((const char*)__builtin_return_address(0) + i,
                   equal_bytes(value ^ cases[2 + i], cases[1] / 8));
  }
}

static void note_prefix(const void* place, const char* left, const char* right, size_t most,
                        bool are_strings) {
  unsigned same = 0;
  while (same < most && same < MOST_AGREEING && left[same] == right[same] &&
         !(are_strings && left[same] == '\0')) {
    same++;
  }
  note_agreement(place, same);
}

void __sanitizer_weak_hook_memcmp(const void* place, const void* left, const void* right,
                                  size_t size, int result) {
  if (result != 0) note_prefix(place, left, right, size, false);
}

void __sanitizer_weak_hook_strncmp(const void* place, const char* left, const char* right,
                                   size_t most, int result) {
  if (result != 0) note_prefix(place, left, right, most, true);
}

void __sanitizer_weak_hook_strcmp(const void* place, const char* left, const char* right,
                                  int result) {
  if (result != 0) note_prefix(place, left, right, SIZE_MAX, true);
}
