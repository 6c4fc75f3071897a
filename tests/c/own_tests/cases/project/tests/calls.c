#include <assert.h>
#include <stdio.h>

#include "grade.h"

int main(void) {
  int score = 0;
  FILE *data = fopen("tests/data/score", "r");
  assert(data != NULL && fscanf(data, "%d", &score) == 1);
  assert(grade(score, 1) == 70);
  assert(grade(score, 0) == 80);
}
