/* Calls a program of builds.py, as its own compiler built it, on every byte, and prints the
 * results. SeaCoral is never given this file. */
#include <stdio.h>

enum { TURNS = 2 };

void meddle(int turn);
unsigned target(unsigned char first, unsigned char second, unsigned char third);

unsigned long long values[3];

/* Bytes that the program leaves unset then have a known value. */
__attribute__((noinline)) static void paint_stack(int turn) {
  volatile unsigned char bytes[1024];
  for (unsigned i = 0; i < sizeof bytes; i++) bytes[i] = (unsigned char)(0x5B * turn);
}

/* No part reads another's byte, so one loop takes each through all of its inputs. */
int main(void) {
  for (int turn = 1; turn <= TURNS; turn++) {
    meddle(turn);
    for (int byte = 0; byte < 256; byte++) {
      paint_stack(turn);
      const unsigned sides = target(byte, byte, byte);
      printf("%d %u %llu %llu %llu\n", byte, sides, values[0], values[1], values[2]);
    }
  }
  return 0;
}
