/* Linked with a Test-Comp task. There a run that aborts has covered what it met on its way, so each
 * of these is a clean end. */
__attribute__((noreturn)) void exit(int status);

__attribute__((noreturn)) void abort(void) { exit(134); }

__attribute__((noreturn)) void __assert_fail(const char* text, const char* file, unsigned line,
                                             const char* function) {
  (void)text, (void)file, (void)line, (void)function;
  exit(134);
}

__attribute__((weak)) void __VERIFIER_assume(int holds) {
  if (!holds) exit(0);
}
