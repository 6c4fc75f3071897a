// seacoral: --entrypoint clamp --eacsl
// says: breaks `ensures low <= \result <= high' of `clamp'
// suite: sc_note_violation
// No label leads to the fault: it takes a variation of a test.
#define LIMIT 1000

/*@ requires -LIMIT <= low <= high <= LIMIT;
    ensures low <= \result <= high; // @finding contract-violation
*/
int clamp(int value, int low, int high) {
  if (value < low) return low;
  if (value > high) return high + (high & 1);
  return value;
}
