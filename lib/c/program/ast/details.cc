// Finds a function's operations, connectives, variable reads and assertions.

#include "lib/c/program/ast/details.h"

#include <utility>

#include "clang/Basic/Builtins.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using clang::Expr;
using llvm::dyn_cast;

class ExpressionReader {
 public:
  ExpressionReader(OperationReader& reader, Details& details)
      : reader_(reader),
        source_(reader.source()),
        decisions_(reader.decisions()),
        details_(details) {}

  void Note(const Expr& node, bool in_decision) {
    if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) {
      NoteCast(*cast);
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      NoteCall(*call);
    } else if (llvm::isa<clang::BinaryOperator, clang::UnaryOperator>(node) && Varies(node)) {
      std::optional<Operation> operation = reader_.ReadOperator(node);
      if (!operation || (!operation->is_comparison && HasPointer(*operation))) return;
      operation->in_decision = in_decision;
      details_.operations.push_back(*std::move(operation));
    }
  }

  void NoteCondition(const Expr& condition) {
    const Expr* bare = condition.IgnoreParenImpCasts();
    if (!bare->getType()->isIntegerType() ||
        (bare->isKnownToHaveBooleanValue() && !bare->getType()->isBooleanType())) {
      return;
    }
    if (std::optional<Operation> value = reader_.ReadValue(condition)) {
      details_.tested.push_back(*std::move(value));
    }
  }

  void NoteConnectives(const Expr& decision) {
    const Expr* bare = decision.IgnoreParenImpCasts();
    if (!decisions_.IsLogical(*bare) || Fold(*bare, source_.context())) return;
    const auto* binary = dyn_cast<clang::BinaryOperator>(bare);
    if (binary == nullptr) {
      return NoteConnectives(*llvm::cast<clang::UnaryOperator>(bare)->getSubExpr());
    }
    const Expr& right = *binary->getRHS();
    Connective connective{
        .is_and = binary->getOpcode() == clang::BO_LAnd,
        .token = source_.IndexOf(binary->getOperatorLoc()),
        .place = source_.PlaceOf(binary->getOperatorLoc()),
        .left = {source_.SpanOf(*binary->getLHS()), reader_.TextOf(*binary->getLHS())},
        .right = {source_.SpanOf(right), reader_.TextOf(right)}};
    if (IsShort(source_.SpanOf(right))) {
      Predicate skipped = decisions_.ReadPredicate(right);
      connective.right.code = std::move(skipped.code);
      connective.guard = std::move(skipped.guard);
    }
    details_.connectives.push_back(std::move(connective));
    NoteConnectives(*binary->getLHS());
    NoteConnectives(right);
  }

 private:
  static bool HasPointer(const Operation& operation) {
    return operation.left.type.kind == Scalar::Kind::kPointer ||
           operation.right.type.kind == Scalar::Kind::kPointer;
  }

  bool Varies(const Expr& node) {
    return decisions_.IsLabelled(node.getExprLoc()) && !reader_.IsConstant(node);
  }

  void NoteCast(const clang::CastExpr& cast) {
    const Expr* operand = cast.getSubExpr()->IgnoreParenImpCasts();
    if (cast.getCastKind() == clang::CK_ToVoid) unused_.insert(operand);
    if (cast.getCastKind() != clang::CK_LValueToRValue || !llvm::isa<clang::DeclRefExpr>(operand) ||
        !cast.getType()->isSignedIntegerType() || unused_.contains(operand) || !Varies(cast)) {
      return;
    }
    if (std::optional<Operation> read = reader_.ReadValue(cast)) {
      details_.reads.push_back(*std::move(read));
    }
  }

  void NoteCall(const clang::CallExpr& call) {
    if (call.getBuiltinCallee() == clang::Builtin::BI__builtin_va_start) {
      for (const Expr* argument : call.arguments()) unused_.insert(argument->IgnoreParenImpCasts());
    }
    const clang::FunctionDecl* callee = call.getDirectCallee();
    const std::optional<Annotation> annotation = source_.AnnotationAt(call.getBeginLoc());
    if (callee == nullptr || !annotation || !annotation->is_assertion || annotation->in_argument ||
        !source_.IsUserCode(call.getBeginLoc())) {
      return;
    }
    Assertion assertion{source_.SpanOf(call), source_.PlaceOf(call.getBeginLoc())};
    const Expr* first = call.getNumArgs() > 0 ? call.getArg(0)->IgnoreImpCasts() : nullptr;
    if (first != nullptr && callee->getName() == "sc_assert_hook") {
      assertion.condition = reader_.ReadValue(*first);
      while (const auto* negation = dyn_cast<clang::UnaryOperator>(first)) {
        first = negation->getSubExpr()->IgnoreImpCasts();
      }
      assertion.text = reader_.TextOf(*first->IgnoreParens());
    } else if (!callee->isNoReturn()) {
      return;
    } else if (const auto* quoted = llvm::dyn_cast_or_null<clang::StringLiteral>(first)) {
      assertion.text = quoted->getBytes().str();
    }
    details_.assertions.push_back(std::move(assertion));
  }

  OperationReader& reader_;
  const Source& source_;
  const DecisionReader& decisions_;
  Details& details_;
  llvm::SmallPtrSet<const Expr*, 8> unused_;  // Variables that are named, but not for their value.
};

}  // namespace

Details ReadDetails(const clang::FunctionDecl& function, const Visited& visited,
                    const Source& source, const DecisionReader& decisions) {
  Details details;
  OperationReader reader(function, source, decisions);
  ExpressionReader expressions(reader, details);
  for (const auto& [node, in_decision] : visited.nodes) {
    if (const auto* expression = dyn_cast<Expr>(node)) expressions.Note(*expression, in_decision);
  }
  for (const Expr* decision : visited.decisions) expressions.NoteConnectives(*decision);
  for (const Expr* condition : visited.conditions) expressions.NoteCondition(*condition);
  ReadAccesses(visited, reader, details);
  ReadFlow(function, visited, reader, details);
  return details;
}

}  // namespace seacoral
