// seacoral: --entrypoint halve --eacsl
// says: a call by `halve' breaks `requires 0 <= n < 50'
// The entry point's own call is not a test, and must keep to the precondition.

//@ requires 0 <= n < 50; // @finding contract-violation
int halve(int n) { return n <= 0 ? 0 : 1 + halve(n - 2); }
