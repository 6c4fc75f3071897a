#include "solver/operation.h"

#include <bit>
#include <cmath>
#include <cstdint>

#include "numeric_solver/libm.h"

namespace seacoral::symex {
namespace {

using NativeBits = unsigned __int128;

Bits Truth(bool value) { return value ? 1 : 0; }

bool IsNegative(Bits value, unsigned width) { return (value & SignBit(width)) != 0; }

Bits Magnitude(Bits value, unsigned width) {
  return IsNegative(value, width) ? -value & Ones(width) : value;
}

Bits Quotient(Bits a, Bits b) {
  return b == 0 ? ~Bits{0} : Bits{static_cast<NativeBits>(a) / static_cast<NativeBits>(b)};
}

Bits Remainder(Bits a, Bits b) {
  return b == 0 ? a : Bits{static_cast<NativeBits>(a) % static_cast<NativeBits>(b)};
}

Bits SignedQuotient(Bits a, Bits b, unsigned width) {
  const Bits quotient = Quotient(Magnitude(a, width), Magnitude(b, width));
  return IsNegative(a ^ b, width) ? -quotient : quotient;
}

Bits SignedRemainder(Bits a, Bits b, unsigned width) {
  const Bits remainder = Remainder(Magnitude(a, width), Magnitude(b, width));
  return IsNegative(a, width) ? -remainder : remainder;
}

bool ProductExceeds(Bits a, Bits b, Bits limit) {
  NativeBits product = 0;
  return __builtin_mul_overflow(static_cast<NativeBits>(a), static_cast<NativeBits>(b), &product) ||
         product > limit;
}

bool SignedProductOverflows(Bits a, Bits b, unsigned width) {
  const Bits limit = IsNegative(a ^ b, width) ? SignBit(width) : SignBit(width) - 1;
  return ProductExceeds(Magnitude(a, width), Magnitude(b, width), limit);
}

// Straight to the target type: by way of a double, a float would be rounded twice.
template <typename Integer>
Bits IntegerToFloat(Integer value, unsigned width) {
  return FromDouble(width == 32 ? static_cast<float>(value) : static_cast<double>(value), width);
}

Bits FloatToSigned(double value, unsigned width) {
  const double whole = std::trunc(value);
  const double limit = std::ldexp(1, static_cast<int>(width) - 1);
  return whole >= -limit && whole < limit ? ToBits(static_cast<SignedBits>(whole), width) : 0;
}

Bits FloatToUnsigned(double value, unsigned width) {
  const double whole = std::trunc(value);
  const double limit = std::ldexp(1, static_cast<int>(width));
  return whole >= 0 && whole < limit ? static_cast<NativeBits>(whole) : 0;
}

// A double has more than twice the precision of a float, so for these operations computing in
// doubles and then rounding to a float gives the correctly rounded result.
Bits ApplyToFloats(Operation operation, Bits a, Bits b) {
  const unsigned width = operation.width;
  const double x = ToDouble(a, operation.operand_width);
  const double y = ToDouble(b, operation.operand_width);
  switch (operation.op) {
    case Op::kFAdd:
      return FromDouble(x + y, width);
    case Op::kFSub:
      return FromDouble(x - y, width);
    case Op::kFMul:
      return FromDouble(x * y, width);
    case Op::kFDiv:
      return FromDouble(x / y, width);
    case Op::kFEq:
      return Truth(x == y);
    case Op::kFLt:
      return Truth(x < y);
    case Op::kFLe:
      return Truth(x <= y);
    case Op::kFSqrt:
      return FromDouble(std::sqrt(x), width);
    case Op::kFFloor:
      return FromDouble(std::floor(x), width);
    case Op::kFCeil:
      return FromDouble(std::ceil(x), width);
    case Op::kFTrunc:
      return FromDouble(std::trunc(x), width);
    case Op::kFRound:
      return FromDouble(std::round(x), width);
    case Op::kFRint:
      return FromDouble(std::nearbyint(x), width);
    case Op::kFIsNan:
      return Truth(std::isnan(x));
    case Op::kFToS:
      return FloatToSigned(x, width);
    case Op::kFToU:
      return FloatToUnsigned(x, width);
    default:
      return FromDouble(x, width);  // kFToF
  }
}

// Bits above the result's width may be set.
Bits ApplyUncut(Operation operation, Bits a, Bits b, Bits c) {
  const unsigned width = operation.operand_width;
  switch (operation.op) {
    case Op::kAdd:
      return a + b;
    case Op::kSub:
      return a - b;
    case Op::kMul:
      return a * b;
    case Op::kUDiv:
      return Quotient(a, b);
    case Op::kSDiv:
      return SignedQuotient(a, b, width);
    case Op::kURem:
      return Remainder(a, b);
    case Op::kSRem:
      return SignedRemainder(a, b, width);
    case Op::kShl:
      return b < width ? a << static_cast<int>(b) : 0;
    case Op::kLShr:
      return b < width ? a >> static_cast<int>(b) : 0;
    case Op::kAShr:
      return ToSigned(a, width) >> (b < width ? static_cast<unsigned>(b) : width - 1);
    case Op::kAnd:
      return a & b;
    case Op::kOr:
      return a | b;
    case Op::kXor:
      return a ^ b;
    case Op::kEq:
      return Truth(a == b);
    case Op::kUlt:
      return Truth(a < b);
    case Op::kSlt:
      return Truth(ToSigned(a, width) < ToSigned(b, width));
    case Op::kSAddOverflows:
      return Truth(IsNegative(~(a ^ b) & (a ^ (a + b)), width));
    case Op::kSSubOverflows:
      return Truth(IsNegative((a ^ b) & (a ^ (a - b)), width));
    case Op::kSMulOverflows:
      return Truth(SignedProductOverflows(a, b, width));
    case Op::kUAddOverflows:
      return Truth(a > Ones(width) - b);
    case Op::kUSubOverflows:
      return Truth(a < b);
    case Op::kUMulOverflows:
      return Truth(ProductExceeds(a, b, Ones(width)));
    case Op::kNot:
      return ~a;
    case Op::kZExt:
      return a;
    case Op::kSExt:
      return ToSigned(a, width);
    case Op::kSToF:
      return IntegerToFloat(ToSigned(a, width), operation.width);
    case Op::kUToF:
      return IntegerToFloat(static_cast<NativeBits>(a), operation.width);
    case Op::kExtract:
      return a >> operation.lowest_bit;
    case Op::kConcat:
      return a << static_cast<int>(operation.width - width) | b;
    case Op::kIte:
      return a != 0 ? b : c;
    case Op::kLibm:
      return numeric::CallLibm(operation.lowest_bit, width, absl::Uint128Low64(a),
                               absl::Uint128Low64(b));
    default:
      return ApplyToFloats(operation, a, b);
  }
}

}  // namespace

unsigned BitLength(Bits value) {
  const uint64_t high = absl::Uint128High64(value);
  return high != 0 ? 64 + std::bit_width(high) : std::bit_width(absl::Uint128Low64(value));
}

unsigned TrailingZeros(Bits value) { return BitLength(value & -value) - 1; }

Bits InverseOfOdd(Bits value) {
  // Newton's method: right in three bits at first, and in twice as many after each step.
  Bits inverse = value;
  for (unsigned right = 3; right < kMaxWidth; right *= 2) inverse *= 2 - value * inverse;
  return inverse;
}

double ToDouble(Bits value, unsigned width) {
  return width == 32 ? std::bit_cast<float>(static_cast<uint32_t>(value))
                     : std::bit_cast<double>(static_cast<uint64_t>(value));
}

Bits FromDouble(double value, unsigned width) {
  if (std::isnan(value)) return CanonicalNan(width);
  if (width == 32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return std::bit_cast<uint64_t>(value);
}

Bits CanonicalNan(unsigned width) { return width == 32 ? 0x7fc00000U : 0x7ff8000000000000U; }

bool IsPredicate(Op op) { return (op >= Op::kEq && op <= Op::kUMulOverflows) || op == Op::kFIsNan; }

bool IsCommutative(Op op) {
  switch (op) {
    case Op::kAdd:
    case Op::kMul:
    case Op::kAnd:
    case Op::kOr:
    case Op::kXor:
    case Op::kFAdd:
    case Op::kFMul:
    case Op::kEq:
    case Op::kFEq:
    case Op::kSAddOverflows:
    case Op::kSMulOverflows:
    case Op::kUAddOverflows:
    case Op::kUMulOverflows:
      return true;
    default:
      return false;
  }
}

bool IsFloatOperation(Op op) {
  return (op >= Op::kFAdd && op <= Op::kFDiv) || (op >= Op::kFEq && op <= Op::kFLe) ||
         (op >= Op::kFSqrt && op <= Op::kFIsNan) || (op >= Op::kFToF && op <= Op::kUToF) ||
         op == Op::kLibm;
}

bool TakesFloats(Op op) { return IsFloatOperation(op) && op != Op::kSToF && op != Op::kUToF; }

bool GivesFloat(Op op) {
  return IsFloatOperation(op) && !IsPredicate(op) && op != Op::kFToS && op != Op::kFToU;
}

Bits Apply(Operation operation, Bits a, Bits b, Bits c) {
  return ApplyUncut(operation, a, b, c) & Ones(operation.width);
}

}  // namespace seacoral::symex
