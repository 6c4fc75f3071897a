#include "numeric_solver/operation.h"

#include <algorithm>

#include "numeric_solver/libm.h"

namespace seacoral::numeric {
namespace {

// Straight to the target type: by way of a double, a float would be rounded twice.
template <typename Integer>
uint64_t IntegerToFloat(Integer value, unsigned width) {
  return FromDouble(width == 32 ? static_cast<float>(value) : static_cast<double>(value), width);
}

uint64_t FloatToInteger(double value, Operation operation) {
  const double whole = std::trunc(value);
  const auto half = static_cast<double>(SignBit(operation.width));
  if (operation.op == Op::kFToU) {
    return whole >= 0 && whole < 2 * half ? static_cast<uint64_t>(whole) : 0;
  }
  return whole >= -half && whole < half ? static_cast<int64_t>(whole) & Ones(operation.width) : 0;
}

// Arithmetic on floats that is done in doubles and rounded again is still correctly rounded.
uint64_t OnFloats(Operation operation, double x, double y) {
  switch (operation.op) {
    case Op::kFAdd:
      return FromDouble(x + y, operation.width);
    case Op::kFSub:
      return FromDouble(x - y, operation.width);
    case Op::kFMul:
      return FromDouble(x * y, operation.width);
    case Op::kFDiv:
      return FromDouble(x / y, operation.width);
    case Op::kFEq:
      return x == y;
    case Op::kFLt:
      return x < y;
    case Op::kFLe:
      return x <= y;
    case Op::kFIsNan:
      return std::isnan(x);
    case Op::kFToF:
      return FromDouble(x, operation.width);
    default:
      return FloatToInteger(x, operation);
  }
}

// Bits above the result's width may be set.
uint64_t OnIntegers(Operation operation, uint64_t a, uint64_t b) {
  const unsigned width = operation.operand_width;
  const int64_t x = ToSigned(a, width);
  const int64_t y = ToSigned(b, width);
  switch (operation.op) {
    case Op::kAdd:
      return a + b;
    case Op::kSub:
      return a - b;
    case Op::kMul:
      return a * b;
    case Op::kUDiv:
      return b == 0 ? Ones(width) : a / b;
    case Op::kSDiv:
      if (y == 0) return x < 0 ? 1 : Ones(width);
      return y == -1 ? -a : x / y;
    case Op::kURem:
      return b == 0 ? a : a % b;
    case Op::kSRem:
      if (y == 0) return a;
      return y == -1 ? 0 : x % y;
    case Op::kShl:
      return b < width ? a << b : 0;
    case Op::kLShr:
      return b < width ? a >> b : 0;
    case Op::kAShr:
      return x >> std::min<uint64_t>(b, width - 1);
    case Op::kAnd:
      return a & b;
    case Op::kOr:
      return a | b;
    case Op::kXor:
      return a ^ b;
    case Op::kConcat:
      return a << (operation.width - width) | b;
    case Op::kEq:
      return a == b;
    case Op::kUlt:
      return a < b;
    case Op::kSlt:
      return x < y;
    case Op::kNot:
      return ~a;
    case Op::kExtract:
      return a >> operation.detail;
    case Op::kSExt:
      return x;
    case Op::kSToF:
      return IntegerToFloat(x, operation.width);
    case Op::kUToF:
      return IntegerToFloat(a, operation.width);
    default:
      return a;  // kZExt
  }
}

}  // namespace

uint64_t Apply(Operation operation, uint64_t a, uint64_t b, uint64_t c) {
  if (operation.op == Op::kCall) return CallLibm(operation.detail, operation.width, a, b);
  if (TakesFloats(operation.op)) {
    return OnFloats(operation, ToDouble(a, operation.operand_width),
                    ToDouble(b, operation.operand_width));
  }
  if (operation.op == Op::kIte) return a != 0 ? b : c;
  return OnIntegers(operation, a, b) & Ones(operation.width);
}

}  // namespace seacoral::numeric
