/* Calls a program of target_programs.py on its own machine, and prints the sides that were taken.
 * SeaCoral is never given this file. */
#include <stdio.h>

#include "program.c" /* NOLINT(bugprone-suspicious-include) */

enum { CALLS = 3000 };

/* Mostly a power of two or its neighbour, of either sign. */
static unsigned long long draw(void) {
  static unsigned long long state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  const unsigned choice = (unsigned short)(state >> 48);
  const unsigned long long edge = (1ULL << (choice >> 8) % 34) + (choice >> 4 & 3) - 2;
  if (choice & 1) return choice & 2 ? state >> 5 : choice >> 8;
  return choice & 2 ? edge : -edge;
}

int main(void) {
  unsigned long sides = 0;
  for (int i = 0; i < CALLS; i++) sides |= target(draw(), draw(), draw());
  printf("sides %lu\n", sides);
  return 0;
}
