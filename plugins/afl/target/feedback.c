/* Fills AFL's map: the first half with edges and labels, the second with how much of each
 * comparison's operands agrees. The mutator gets the operands. */
#include "feedback.h"

enum { HALF = MAP_BYTES / 2, MOST_CASES = 64 };

static uint8_t* map;
static struct comparisons* comparisons;

static void count(uint32_t slot) {
  if (map[slot % HALF] < UINT8_MAX) map[slot % HALF]++;
}

void begin_feedback(struct hand_over* into) {
  map = into->map;
  comparisons = &into->comparisons;
  comparisons->count = 0;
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

static void note(const void* place, unsigned agreeing, const void* seen, const void* wanted,
                 unsigned size) {
  extern const char __executable_start[];
  const uint32_t offset = (uintptr_t)place - (uintptr_t)__executable_start;
  uint8_t* slot = &map[HALF + (((offset * 0x9E3779B1U) >> 16) + agreeing) % HALF];
  /* A loop would fill the list with one comparison. */
  if (*slot == 0 && size > 0 && comparisons->count < MOST_COMPARISONS) {
    struct operands* operands = &comparisons->items[comparisons->count++];
    operands->size = size;
    copy_bytes(operands->seen, seen, size);
    copy_bytes(operands->wanted, wanted, size);
  }
  *slot = 1;
}

static void note_integers(const void* place, uint64_t wanted, uint64_t seen, unsigned size) {
  if (!is_in_call) return;
  unsigned agreeing = 0;
  unsigned width = 0; /* C has widened most operands, so the input may hold fewer bytes. */
  for (unsigned i = 0; i < size; i++) {
    const bool agrees = (uint8_t)((seen ^ wanted) >> 8 * i) == 0;
    agreeing += agrees;
    if (!agrees) width = i + 1;
  }
  note(place, agreeing, &seen, &wanted, width);
}

/* Clang puts a constant first. */
#define DEFINE_COMPARISON(name, type)                                     \
  void __sanitizer_cov_trace_##name(type left, type right) {              \
    note_integers(__builtin_return_address(0), left, right, sizeof left); \
  }
DEFINE_COMPARISON(cmp1, uint8_t)
DEFINE_COMPARISON(const_cmp1, uint8_t)
DEFINE_COMPARISON(cmp2, uint16_t)
DEFINE_COMPARISON(cmp4, uint32_t)
DEFINE_COMPARISON(cmp8, uint64_t)
DEFINE_COMPARISON(const_cmp2, uint16_t)
DEFINE_COMPARISON(const_cmp4, uint32_t)
DEFINE_COMPARISON(const_cmp8, uint64_t)

/* `cases` holds their number, their width in bits, and then the values. */
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t* cases) {
  for (uint64_t i = 0; i < cases[0] && i < MOST_CASES; i++) {
    note_integers((const char*)__builtin_return_address(0) + i, cases[2 + i], value, cases[1] / 8);
  }
}

static void note_prefix(const void* place, const char* left, const char* right, size_t most,
                        bool are_strings) {
  char seen[MOST_OPERAND] = {0};
  unsigned size = 0;
  unsigned same = 0;
  if (!is_in_call) return;
  for (bool has_ended = false; size < most && size < MOST_OPERAND; size++) {
    if (are_strings && right[size] == '\0') break;
    has_ended = has_ended || (are_strings && left[size] == '\0');
    if (!has_ended) seen[size] = left[size];
    if (same == size && seen[size] == right[size]) same++;
  }
  note(place, same, seen, right, size);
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
