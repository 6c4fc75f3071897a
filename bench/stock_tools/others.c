#include "mpsort.c"

static int compare(void const* a, void const* b) { return *(const char*)a - *(const char*)b; }

void drive_mpsort(void) {
  size_t count;
  const char* keys = rest(&count, BOUND(64, 6));
  void const** items = room(sizeof *items * 2 * BOUND(64, 6));
  for (size_t i = 0; i < count; i++) items[i] = keys + i;
  mpsort(items, count, compare);
}
