#ifndef SEACORAL_PLUGINS_LUNCOV_LOWER_EXPRESSIONS_H_
#define SEACORAL_PLUGINS_LUNCOV_LOWER_EXPRESSIONS_H_

#include <cstdint>
#include <string>

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"
#include "signs.h"

namespace seacoral::luncov {

enum class Prover : uint8_t { kEva, kWp };

// The values of a scalarized function, as C in the terms of prelude.h. A pointer is a number. Types
// that the prover is not trusted with have no C: what is computed from them is any value.
class Expressions {
 public:
  Expressions(const llvm::Function& function, const std::string& prefix, Prover prover);

  bool HasType(const llvm::Value* value) const;
  std::string TypeOf(const llvm::Value* value) const;
  std::string Any(const llvm::Value* value) const;

  // Conversions and comparisons have no variable, but stand where they are used, so that Eva learns
  // about their operands from a branch.
  bool HasVariable(const llvm::Value* value) const;
  std::string Variable(const llvm::Value* value);

  std::string Use(const llvm::Value* value) { return As(value, signs_.IsSigned(value)); }
  // With the type of `other`, which has the same width.
  std::string UseFor(const llvm::Value* value, const llvm::Value* other) {
    return As(value, signs_.IsSigned(other));
  }
  std::string Definition(const llvm::Instruction& instruction);

  // All that have been named so far: instructions, arguments, and addresses that are constants.
  const llvm::MapVector<const llvm::Value*, std::string>& variables() const { return variables_; }
  const std::string& tables() const { return tables_; }

 private:
  unsigned WidthOf(const llvm::Type* type) const;
  std::string TypeName(const llvm::Type* type, bool is_signed) const;
  bool IsComputable(const llvm::Instruction& instruction) const;
  std::string As(const llvm::Value* value, bool is_signed);
  std::string Compute(const llvm::Instruction& instruction);
  std::string Arithmetic(const llvm::BinaryOperator& operation);
  std::string Logic(const llvm::BinaryOperator& operation);
  std::string Shift(const llvm::BinaryOperator& operation);
  std::string Comparison(const llvm::CmpInst& comparison);
  std::string Conversion(const llvm::CastInst& conversion);
  std::string Offset(const llvm::GetElementPtrInst& step);
  std::string LookUp(const llvm::CallBase& call);

  const Signs signs_;
  const std::string prefix_;
  const Prover prover_;
  const unsigned pointer_bits_;
  llvm::MapVector<const llvm::Value*, std::string> variables_;
  llvm::MapVector<std::pair<const llvm::Value*, unsigned>, std::string> table_names_;
  std::string tables_;
};

}  // namespace seacoral::luncov

#endif  // SEACORAL_PLUGINS_LUNCOV_LOWER_EXPRESSIONS_H_
