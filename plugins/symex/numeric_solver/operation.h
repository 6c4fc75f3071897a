#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_OPERATION_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_OPERATION_H_

// What each operation means. Every value is a string of 1 to 64 bits: a truth value has one, and a
// float is its 32 or 64 IEEE bits. Every operation is total: integers as in SMT-LIB, and floats
// rounding to nearest, with one NaN as a result.

#include <bit>
#include <cmath>
#include <cstdint>

namespace seacoral::numeric {

enum class Op : uint8_t {
  kConstant,
  kVariable,
  kIte,
  // On integers.
  kAdd,
  kSub,
  kMul,
  kUDiv,
  kSDiv,
  kURem,
  kSRem,
  kShl,
  kLShr,
  kAShr,
  kAnd,
  kOr,
  kXor,
  kConcat,
  kEq,
  kUlt,
  kSlt,
  // On one integer.
  kNot,
  kExtract,  // From the bit `detail` up.
  kZExt,
  kSExt,
  kSToF,
  kUToF,
  // On two floats.
  kFAdd,
  kFSub,
  kFMul,
  kFDiv,
  kFEq,
  kFLt,
  kFLe,
  kCall,  // Of LibmFunctions()[detail]. One that takes one argument has it twice.
  // On one float. One that does not fit an integer gives 0.
  kFIsNan,
  kFToF,
  kFToS,
  kFToU,
};

struct Operation {
  Op op = Op::kConstant;
  uint8_t width = 0;
  uint8_t operand_width = 0;  // Of the first operand.
  uint8_t detail = 0;
};

inline bool TakesFloats(Op op) { return op >= Op::kFAdd; }
inline bool IsComparison(Op op) {
  return (op >= Op::kEq && op <= Op::kSlt) || (op >= Op::kFEq && op <= Op::kFLe);
}
inline bool IsEquality(Op op) { return op == Op::kEq || op == Op::kFEq; }

inline uint64_t Ones(unsigned width) { return width == 0 ? 0 : ~uint64_t{0} >> (64 - width); }
inline uint64_t SignBit(unsigned width) { return uint64_t{1} << (width - 1); }
inline int64_t ToSigned(uint64_t bits, unsigned width) {
  return static_cast<int64_t>((bits ^ SignBit(width)) - SignBit(width));
}

inline uint64_t Infinity(unsigned width) { return width == 32 ? 0x7f800000 : 0x7ff0000000000000; }
inline uint64_t Nan(unsigned width) { return width == 32 ? 0x7fc00000 : 0x7ff8000000000000; }

inline double ToDouble(uint64_t bits, unsigned width) {
  return width == 32 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                     : std::bit_cast<double>(bits);
}

inline uint64_t FromDouble(double value, unsigned width) {
  if (std::isnan(value)) return Nan(width);
  return width == 32 ? std::bit_cast<uint32_t>(static_cast<float>(value))
                     : std::bit_cast<uint64_t>(value);
}

// A float's place among all those of its width, in which neighbours are one apart.
inline uint64_t RankOfFloat(uint64_t bits, unsigned width) {
  return bits ^ ((bits & SignBit(width)) != 0 ? Ones(width) : SignBit(width));
}

inline uint64_t FloatOfRank(uint64_t rank, unsigned width) {
  return rank ^ ((rank & SignBit(width)) != 0 ? SignBit(width) : Ones(width));
}

// Operands that the operation does not have are ignored.
uint64_t Apply(Operation operation, uint64_t a, uint64_t b = 0, uint64_t c = 0);

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_OPERATION_H_
