// seacoral: --entrypoint bump --eacsl
// findings: none
// E-ACSL copies \old(*counter) on entry, even when `counter` is NULL.

/*@ requires counter == \null || (\valid(counter) && *counter < 100);
    ensures counter != \null ==> *counter == \old(*counter) + 1;
*/
void bump(int* counter) {
  if (counter) ++*counter;
}
