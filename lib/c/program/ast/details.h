#ifndef SEACORAL_LIB_C_PROGRAM_AST_DETAILS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_DETAILS_H_

#include <optional>
#include <string>
#include <vector>

#include "clang/AST/Expr.h"
#include "lib/c/program/ast/decisions.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/details.h"
#include "llvm/ADT/DenseMap.h"

namespace seacoral {

// The parts of a function that can be evaluated and may get labels, each before its own parts.
struct Visited {
  struct Node {
    const clang::Stmt* node;
    bool in_decision;
  };

  std::vector<Node> nodes;
  std::vector<const clang::Expr*> decisions;
  std::vector<const clang::Expr*> conditions;
};

// Turns the expressions of one function into operations. Each method gives nothing for a type or a
// form that no variable could stand in for.
class OperationReader {
 public:
  OperationReader(const clang::FunctionDecl& function, const Source& source,
                  const DecisionReader& decisions)
      : function_(function), source_(source), context_(source.context()), decisions_(decisions) {}

  const Source& source() const { return source_; }
  const DecisionReader& decisions() const { return decisions_; }

  std::optional<Scalar> ScalarOf(clang::QualType type) const;
  std::optional<Variable> VariableOf(std::string name, clang::QualType type) const;

  std::optional<Operation> ReadValue(const clang::Expr& expression);
  // An operator that computes or compares, or a subscript of a pointer.
  std::optional<Operation> ReadOperator(const clang::Expr& expression);

  bool IsConstant(const clang::Expr& expression);
  // Whether a copy of its code would name the same thing, and do nothing else.
  bool CanCopy(const clang::Expr& expression) const;
  // Its text, cut short if it is long.
  std::string TextOf(const clang::Stmt& node) const { return TextOf(source_.SpanOf(node)); }
  std::string TextOf(Span span) const;

 private:
  bool HasName(clang::QualType type) const;
  std::optional<Operand> ReadOperand(const clang::Expr& expression, clang::QualType type);
  std::optional<Operand> ReadHeld(const clang::Expr& expression);
  bool RecoverType(const clang::Expr& pointer, Scalar& type) const;
  std::optional<Operation> Start(const clang::Expr& node, Operation::Form form,
                                 clang::QualType type);
  std::optional<Operation> ReadPair(const clang::Expr& node, Operation::Form form,
                                    const clang::Expr& left, const clang::Expr& right);
  std::optional<Operation> ReadBinary(const clang::BinaryOperator& binary);
  std::optional<Operation> ReadUnary(const clang::UnaryOperator& unary);
  std::optional<Operation> StartUpdate(const clang::Expr& node, const clang::Expr& target,
                                       clang::QualType type);
  bool WriteTarget(const clang::Expr& lvalue, Operation& update);

  const clang::FunctionDecl& function_;
  const Source& source_;
  clang::ASTContext& context_;
  const DecisionReader& decisions_;
  llvm::DenseMap<const clang::Expr*, bool> constants_;
  uint32_t next_id_ = 0;
};

Details ReadDetails(const clang::FunctionDecl& function, const Visited& visited,
                    const Source& source, const DecisionReader& decisions);

// The parts of ReadDetails.
void ReadFlow(const clang::FunctionDecl& function, const Visited& visited, OperationReader& reader,
              Details& details);
void ReadAccesses(const Visited& visited, OperationReader& reader, Details& details);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_DETAILS_H_
