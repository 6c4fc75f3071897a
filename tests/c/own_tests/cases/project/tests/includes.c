#include "../src/grade.c"

int late_penalty(void) { return 1; }

int main(void) { return clamp(-5) != 0 || grade(60, 1) != 59; }
