// In the manner of Test-Comp's tasks.
extern void abort(void);
extern void __assert_fail(const char *, const char *, unsigned int, const char *);
void reach_error() { __assert_fail("0", "task.c", 4, "reach_error"); }
extern int __VERIFIER_nondet_int(void);
extern unsigned char __VERIFIER_nondet_uchar(void);
extern double __VERIFIER_nondet_double(void);
extern void __VERIFIER_assume(int);
void assume_abort_if_not(int cond) { if (!cond) abort(); }

int total;

int main() {
  int count = __VERIFIER_nondet_int();
  assume_abort_if_not(count > 0 && count < 4);
  for (int i = 0; i < count; i++) {
    total += __VERIFIER_nondet_uchar();
    if (__VERIFIER_nondet_int() == -77) total++;
  }
  __VERIFIER_assume(total != 5);
  if (total < 0) return 1;
  if (__VERIFIER_nondet_double() == 0.1 && total == 600) reach_error();
  return 0;
}
