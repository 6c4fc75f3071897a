/* What each program of the generator is made around. */
#include <math.h>
#include <stddef.h>
#include <string.h>

struct node {
  int value;
  unsigned char tag : 3;
  struct node* next;
};

static const short table[4] = {3, -9, 0, 77};

static void add_to(int* place, unsigned more) { *place = (int)(*place + more); }

static int clamp(long value, int low, int high) {
  if (value < low) return low;
  return value > high ? high : (int)value;
}

static int length(const struct node* list) { return list == NULL ? 0 : 1 + length(list->next); }

static int twice(int value) { return (int)(2U * value); }
static int low_bits(int value) { return value & 7; }

static unsigned long bits_of(double real) {
  unsigned long bits = 1;
  if (real == real) memcpy(&bits, &real, sizeof bits);
  return bits;
}
