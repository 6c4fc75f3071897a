#include "stb_divide.h"

void drive_stb_div_eucl(void) {
  const int dividend = ANY(int), divisor = ANY(int);
  ASSUME(divisor != 0 && !(dividend == INT_MIN && divisor == -1));
  stb_div_eucl(dividend, divisor);
}
