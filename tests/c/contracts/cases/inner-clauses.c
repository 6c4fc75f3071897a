// seacoral: --entrypoint sum --eacsl
// says: a call by `sum' breaks `requires step > 0' of `advance'
// says: breaks `loop invariant total <= 20'
// says: breaks `assert n != 5'

//@ requires step > 0; // @finding contract-violation
static int advance(int total, int step) { return total + step; }

//@ requires 0 <= n <= 10;
int sum(int n) {
  int total = 0;
  //@ assert n != 5; // @finding contract-violation
  if (n <= 1) return advance(total, n);
  //@ loop invariant total <= 20; // @finding contract-violation
  for (int i = 1; i <= n; i++) total = advance(total, i);
  return total;
}
