#include "grade.h"

static int clamp(int value) {
  if (value < 0) return 0;
  return value;
}

int grade(int score, int is_late) {
  if (score < 0) return -1;
  if (score > 50 && is_late) return clamp(score) - late_penalty();
  return score;
}
