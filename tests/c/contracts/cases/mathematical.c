// seacoral: --entrypoint pick --eacsl
// findings: none
// Read as C, these clauses would rule out calls that they allow, and live labels would seem dead.

/*@ requires index < size;
    requires a + b > 0;
    requires small < wide;
*/
int pick(int index, unsigned long size, unsigned a, unsigned b, int small, unsigned wide) {
  if (index < 0 && size == 1) return 1;
  if (a == 0x80000000u && b == 0x80000000u) return 2;
  if (small == -1 && wide == 0) return 3;
  return 0;
}
