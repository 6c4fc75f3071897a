// Between the bits of a double and those of an x87 long double: a head of sign and exponent, and 64
// digits. What a double cannot hold is cut off, and so are the subnormal numbers.
#include "models.h"

typedef unsigned long long Word;

enum { kExponentShift = 16383 - 1023, kLastExponent = 0x7ff, kLastLongExponent = 0x7fff };
static const Word kFraction = (1ULL << 52) - 1;

Word sc_symex_double_of(Word head, Word digits) {
  const Word exponent = head & kLastLongExponent;
  const Word is_normal = BETWEEN(exponent, kExponentShift + 1, kExponentShift + kLastExponent - 1);
  const Word is_large = exponent >= kExponentShift + kLastExponent;
  const Word is_nan = (exponent == kLastLongExponent) & (digits << 1 != 0);
  return head >> 15 << 63 |
         (ALL_IF(is_normal) & ((exponent - kExponentShift) << 52 | (digits >> 11 & kFraction))) |
         (ALL_IF(is_large) & (Word)kLastExponent << 52) | is_nan << 51;
}

Word sc_symex_long_head(Word bits) {
  const Word exponent = bits >> 52 & kLastExponent;
  return bits >> 63 << 15 | (ALL_IF((Word)(exponent != 0)) & (exponent + kExponentShift)) |
         (ALL_IF((Word)(exponent == kLastExponent)) & kLastLongExponent);
}

Word sc_symex_long_digits(Word bits) {
  return ALL_IF((Word)((bits >> 52 & kLastExponent) != 0)) & (1ULL << 63 | bits << 11);
}
