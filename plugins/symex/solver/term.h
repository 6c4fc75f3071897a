#ifndef SEACORAL_PLUGINS_SYMEX_SOLVER_TERM_H_
#define SEACORAL_PLUGINS_SYMEX_SOLVER_TERM_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/numeric/int128.h"
#include "absl/types/span.h"

namespace seacoral::symex {

using Bits = absl::uint128;  // A value of up to 128 bits; those above its width are zero.
using SignedBits = __int128;

// Every term is a bit-vector. A truth value has width 1, and a float is its IEEE bits, of width 32
// or 64. Every operation is total: integers as in SMT-LIB, and floats rounding to nearest, with one
// canonical NaN as a result.
enum class Op : uint8_t {
  kConstant,
  kVariable,
  // Two operands of one width, and a result of that width.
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
  kFAdd,
  kFSub,
  kFMul,
  kFDiv,
  // Two operands of one width, and a truth value. Float comparisons are false for a NaN.
  kEq,
  kUlt,
  kSlt,
  kFEq,
  kFLt,
  kFLe,
  kSAddOverflows,
  kSSubOverflows,
  kSMulOverflows,
  kUAddOverflows,
  kUSubOverflows,
  kUMulOverflows,
  // One operand, and a result of its width. kFRound takes halves away from zero, kFRint to even.
  kNot,
  kFSqrt,
  kFFloor,
  kFCeil,
  kFTrunc,
  kFRound,
  kFRint,
  kFIsNan,  // One operand, and a truth value.
  // One operand, and a result of a given width. A float that does not fit an integer gives 0.
  kZExt,
  kSExt,
  kFToF,
  kFToS,
  kFToU,
  kSToF,
  kUToF,
  kExtract,
  kConcat,
  kIte,
  // A call of libm: two floats (the same twice, if it takes one) and a stand-in. A model gives it
  // the real libm's result. The stand-in is a variable of its own, which it ignores and Z3 takes
  // for the result; so no call is folded or tried for all values, and no proof rests on its last
  // bits.
  kLibm,
};

struct Node;
using Term = const Node*;  // Lives as long as its Terms. Equal terms are the same pointer.

struct Node {
  Op op = Op::kConstant;
  uint8_t width = 0;
  bool has_float = false;  // A float operation is somewhere in it.
  uint32_t id = 0;         // From 0, in order of creation.
  uint32_t index = 0;      // A variable's number, from 0; kExtract's lowest bit; kLibm's function.
  std::array<Term, 3> operands = {};
  // Its value, read as unsigned, is always within these. They are equal only for a constant.
  Bits least = 0;
  Bits greatest = 0;
  // Likewise, read as signed.
  SignedBits signed_least = 0;
  SignedBits signed_greatest = 0;
  // Model's note of the value that it last found here, and of the model that gave it.
  mutable Bits noted_value = 0;
  mutable uint64_t noted_by = 0;

  bool is_constant() const { return op == Op::kConstant; }
  bool is_true() const { return is_constant() && least != 0; }
  bool is_false() const { return is_constant() && least == 0; }
};

// Makes terms, folding constants and simplifying as it goes. Sums come out as (rest + constant),
// and products as (rest * constant). Not thread-safe.
class Terms {
 public:
  Terms();
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;
  ~Terms();

  Term Constant(Bits value, unsigned width);  // Drops the bits above the width.
  Term Bool(bool value) { return Constant(value ? 1 : 0, 1); }
  Term NewVariable(unsigned width);

  Term Binary(Op op, Term left, Term right);
  Term Unary(Op op, Term operand);
  Term Convert(Op op, Term operand, unsigned width);  // Extending to its own width is allowed.
  Term Extract(Term operand, unsigned lowest_bit, unsigned width);
  Term Concat(Term high, Term low);
  Term Ite(Term condition, Term then, Term otherwise);
  // `function` is an index into numeric::LibmFunctions.
  Term Libm(uint8_t function, Term first, Term second, Term stand_in);

  Term Not(Term a) { return Unary(Op::kNot, a); }
  Term And(Term a, Term b) { return Binary(Op::kAnd, a, b); }
  Term Or(Term a, Term b) { return Binary(Op::kOr, a, b); }
  Term Add(Term a, Term b) { return Binary(Op::kAdd, a, b); }
  Term Sub(Term a, Term b) { return Binary(Op::kSub, a, b); }
  Term Eq(Term a, Term b) { return Binary(Op::kEq, a, b); }
  Term Ult(Term a, Term b) { return Binary(Op::kUlt, a, b); }
  Term Ule(Term a, Term b) { return Not(Ult(b, a)); }
  Term Slt(Term a, Term b) { return Binary(Op::kSlt, a, b); }
  // A constant of the same width as `model`.
  Term Like(Term model, Bits value) { return Constant(value, model->width); }
  Term IsZero(Term a) { return Eq(a, Like(a, 0)); }
  // Cuts, or extends with zeros.
  Term Resize(Term a, unsigned width) {
    return width < a->width ? Extract(a, 0, width) : Convert(Op::kZExt, a, width);
  }

  // The variables in a term, by rising number. The result lasts as long as this object.
  absl::Span<const Term> VariablesOf(Term term);

  size_t size() const;  // How many terms there are.

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

// For messages and tests.
std::string ToString(Term term);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_SOLVER_TERM_H_
