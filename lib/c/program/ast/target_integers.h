#ifndef SEACORAL_LIB_C_PROGRAM_AST_TARGET_INTEGERS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_TARGET_INTEGERS_H_

#include <cstdint>

#include "clang/AST/Expr.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/file_build.h"
#include "llvm/ADT/DenseMap.h"

namespace seacoral {

struct Interval {
  bool Holds(const Interval& other) const { return least <= other.least && other.most <= most; }

  __int128 least = 0;
  __int128 most = 0;
};

struct IntegerType {
  bool operator==(const IntegerType&) const = default;
  Interval values() const;

  uint32_t bits = 0;
  bool is_signed = false;
};

// The integer types that code which was parsed for the host has on another machine.
class TargetIntegers {
 public:
  TargetIntegers(const Source& source, const Machine& machine)
      : source_(source), context_(source.context()), machine_(machine) {}

  IntegerType OnHost(clang::QualType type) const;
  // No bits for a type that each C library chooses for itself, such as wchar_t or int_fast16_t.
  IntegerType OnTarget(clang::QualType type) const;
  IntegerType OnTarget(const clang::Expr& expression);

  // The type in which an operator works on the target.
  IntegerType Promoted(const clang::Expr& operand);
  IntegerType Common(const clang::Expr& left, const clang::Expr& right);

  // What the host computes for it, from variables that hold what they can on the target.
  Interval ValuesOf(const clang::Expr& expression);

 private:
  IntegerType FindType(const clang::Expr& node);
  IntegerType LiteralType(const clang::IntegerLiteral& literal) const;
  Interval FindValues(const clang::Expr& node);
  Interval ValuesOfBinary(const clang::BinaryOperator& binary);

  const Source& source_;
  const clang::ASTContext& context_;
  const Machine& machine_;
  llvm::DenseMap<const clang::Expr*, IntegerType> types_;
  llvm::DenseMap<const clang::Expr*, Interval> values_;
};

// Without its parentheses, and the conversions between integers that the host's types made for it.
const clang::Expr& Unconverted(const clang::Expr& expression);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_TARGET_INTEGERS_H_
