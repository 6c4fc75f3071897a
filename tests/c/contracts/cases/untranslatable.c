// seacoral: --entrypoint twice --eacsl
// says: untranslatable.c:6: `requires \exists real r; r * r == n' is not checked
// says: untranslatable.c:11: Frama-C ignores the whole annotation
// says: may break a `requires' that E-ACSL cannot check

/*@ requires \exists real r; r * r == n;
    ensures \result >= 0; // @precondition contract-violation
*/
long twice(int n) { return n < 0 ? -1 : 2L * n; } // @beyond

//@ ensures no_such_predicate(\result);
int other(void) { return 0; }
