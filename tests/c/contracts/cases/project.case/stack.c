#include "stack.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int same_name(int value) { return value & 0xFF; }

int push(struct stack* stack, int value) {
  if (stack->size == CAPACITY) return 0;
  assert(value != 13);  // @open
  stack->items[stack->size++] = same_name(value);
  note();
  return 1;
}
