/* Decisions of many shapes, all of which llvm-cov measures. */

static int is_leap(unsigned year) { return (year % 4 == 0 && year % 100 != 0) || year % 400 == 0; }

static int may_brake(int gap, int closing, int speed, int overridden) {
  if ((gap < 10 || closing) && speed > 30 && !overridden) return 1;
  return 0;
}

static int is_hex(int c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

static int is_quorum(int a, int b, int c) { return (a && b) || (a && c) || (b && c); }

static int both_sides(int a, int b, int c, int d) { return (a > 0 || b > 0) && (c > 0 || d > 0); }

static int ladder(int a, int b, int c, int d) {
  return a == 1 || (b == 2 && (c == 3 || (d == 4 && a < b)));
}

static int count_steps(int from, int to) {
  int steps = 0;

  while (steps < 3 && from != to && (from < 100 || from > 200)) {
    from /= 2;
    steps++;
  }
  return steps;
}

static int is_redundant(int length) { return length > 1500 && length >= 64; }

/* The last condition has a masking pair, but none that reaches it twice in the same way. */
static int only_by_masking(int x) { return (x > 0 || x < -5) && x > -3; }

int rules(int rule, int a, int b, int c, int d) {
  switch (rule) {
    case 0:
      return is_leap(a);
    case 1:
      return may_brake(a, b, c, d);
    case 2:
      return is_hex(a);
    case 3:
      return is_quorum(a, b, c);
    case 4:
      return both_sides(a, b, c, d);
    case 5:
      return ladder(a, b, c, d);
    case 6:
      return count_steps(a, b);
    case 7:
      return is_redundant(a);
    default:
      return only_by_masking(a);
  }
}
