#ifndef SEACORAL_LIB_C_PROGRAM_AST_DECISIONS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_DECISIONS_H_

#include <optional>
#include <vector>

#include "clang/AST/Expr.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/syntax.h"

namespace seacoral {

// Turns the decisions and switches of one function into plain data.
class DecisionReader {
 public:
  // The leaves of a decision, in which there may be other decisions.
  struct Operands {
    std::vector<const clang::Expr*> conditions;
    std::vector<const clang::Expr*> constants;
  };

  explicit DecisionReader(const Source& source) : source_(source) {}

  // Whether an operator or keyword gets labels: the user wrote it, and not in an annotation.
  bool IsLabelled(clang::SourceLocation location) const;

  // Whether it is built with a labelled && or ||, which makes it a decision wherever it stands.
  bool IsLogical(const clang::Expr& expression) const;

  // A goto or a case may pass over an initializer, which the guards that follow must know.
  void NoteJump(clang::SourceLocation from, clang::SourceLocation to);

  // Each gives nothing if it is constant.
  std::optional<Decision> ReadDecision(const clang::Expr& expression, bool keeps_value,
                                       Operands& operands) const;
  std::optional<Switch> ReadSwitch(const clang::SwitchStmt& choice) const;

  Predicate ReadPredicate(const clang::Expr& expression) const;

 private:
  Formula ReadFormula(const clang::Expr& expression, Operands& operands) const;
  std::optional<ComparedOperands> ReadComparison(const clang::Expr& expression) const;
  std::optional<Case> ReadCase(const clang::CaseStmt& arm, const clang::Expr& subject) const;
  std::string OperandText(const clang::Expr& expression) const;

  const Source& source_;
  std::vector<Span> jumps_;
};

// The name that SC_LEFT and SC_RIGHT take for this type; null if they take none.
const char* OperandKind(clang::QualType type);

// The truth of an expression that the compiler works out itself.
std::optional<bool> Fold(const clang::Expr& expression, const clang::ASTContext& context);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_DECISIONS_H_
