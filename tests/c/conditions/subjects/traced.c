/* Decisions that llvm-cov does not measure, or not by masking. With TRACE, each
 * evaluation is written to that file as its number, its conditions' values and its outcome. */
#ifdef TRACE
#include <stdio.h>

static int note(int number, const char* values, int outcome) {
  FILE* file = fopen(TRACE, "a");
  fprintf(file, "%d %s %d\n", number, values, outcome);
  fclose(file);
  return outcome;
}

#define D(number, decision)         \
  ({                                \
    char values[] = "----";         \
    note(number, values, decision); \
  })
#define C(index, condition) ((values[index] = (condition) ? 'T' : 'F') == 'T')
#else
#define D(number, decision) (decision)
#define C(index, condition) (condition)
#endif

static int same(int x) { return x; }

static int descend(unsigned n, unsigned depth) {
  return D(0, C(0, depth < 2) && (C(1, n == 1) || C(2, descend(n / 2, depth + 1))) && C(3, n != 2));
}

int traced(int a, int b, int c, unsigned n) {
  int sum = descend(n, 0);

  if (D(1, !C(0, a > 7))) sum++;
  if (D(2, C(0, n + 1 != n))) sum++;
  sum += D(3, !(C(0, a > 0) && C(1, b > 0)) && !(C(2, c > 0) || C(3, n > 9)));
  sum += D(4, (C(0, c > 0) || C(1, c < -5)) && C(2, c > -3));
  sum += D(5, C(0, a == 3) && C(1, same(D(6, C(0, b == 4) || C(1, c == 5)))));
  return sum;
}
