#include "lib/c/program/ast/value_uses.h"

#include "clang/AST/Expr.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/details.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using Test = ValueUses::Test;
using ValueNames = std::set<std::string>;

const Expr* LoopConditionOf(const Stmt& node) {
  if (const auto* loop = dyn_cast<clang::ForStmt>(&node)) return loop->getCond();
  if (const auto* loop = dyn_cast<clang::WhileStmt>(&node)) return loop->getCond();
  const auto* loop = dyn_cast<clang::DoStmt>(&node);
  return loop != nullptr ? loop->getCond() : nullptr;
}

const Expr* ChoiceOf(const Stmt& node) {
  if (const auto* choice = dyn_cast<clang::IfStmt>(&node)) return choice->getCond();
  if (const auto* choice = dyn_cast<clang::SwitchStmt>(&node)) return choice->getCond();
  const auto* choice = dyn_cast<clang::ConditionalOperator>(&node);
  return choice != nullptr ? choice->getCond() : nullptr;
}

class ValueReader {
 public:
  ValueReader(const clang::FunctionDecl& function, const Source& source)
      : function_(function), name_(function.getName().str()), source_(source) {}

  ValueUses Read() && {
    for (unsigned i = 0; i < function_.getNumParams(); ++i)
      uses_.feeds.emplace(LocalValue(name_, std::to_string(i)), NameOf(*function_.getParamDecl(i)));
    ForEachNode(*function_.getBody(), [&](const Stmt& node) { Note(node); });
    return std::move(uses_);
  }

 private:
  std::string NameOf(const clang::VarDecl& variable) const {
    const std::string name = variable.getName().str();
    return variable.hasLinkage() ? name : LocalValue(name_, name);
  }

  // What the expression is computed from. An index only chooses among such values.
  void Gather(const Stmt& node, ValueNames& values) const {
    if (const clang::VarDecl* variable = VariableNamedBy(node)) {
      values.insert(NameOf(*variable));
    } else if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
      values.insert(MemberValue(member->getMemberDecl()->getName().str()));
    } else if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
      Gather(*element->getBase(), values);
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node);
               call != nullptr && call->getBuiltinCallee() == 0) {
      if (const clang::FunctionDecl* callee = call->getDirectCallee())
        values.insert(LocalValue(callee->getName().str(), ""));
    } else if (!llvm::isa<clang::UnaryExprOrTypeTraitExpr>(node)) {
      for (const Stmt* child : node.children()) {
        if (child != nullptr) Gather(*child, values);
      }
    }
  }

  // Long expressions are skipped, so that nested ones do not take quadratic time.
  ValueNames ValuesIn(const Expr& expression) const {
    ValueNames values;
    if (IsShort(source_.SpanOf(expression))) Gather(expression, values);
    return values;
  }

  void Feed(const Expr& value, const std::string& target) {
    for (const std::string& from : ValuesIn(value)) uses_.feeds.emplace(from, target);
  }

  void AddTest(const Expr& condition, Test::Kind kind) {
    const uint32_t line = source_.PlaceOf(condition.getBeginLoc()).line;
    for (const std::string& value : ValuesIn(condition)) uses_.tests.insert({value, kind, line});
  }

  bool IsRangeCheck(const clang::BinaryOperator& comparison) const {
    const auto* bound = dyn_cast<clang::IntegerLiteral>(comparison.getRHS()->IgnoreParenImpCasts());
    const bool only_asks_for_zero = bound != nullptr && bound->getValue().isZero() &&
                                    comparison.getLHS()->getType()->isUnsignedIntegerType();
    return comparison.isRelationalOp() && !only_asks_for_zero && !in_loops_.contains(&comparison) &&
           !source_.AnnotationAt(comparison.getOperatorLoc()).has_value();
  }

  void NoteCall(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    for (unsigned i = 0; callee != nullptr && i < call.getNumArgs(); ++i) {
      Feed(*call.getArg(i), LocalValue(callee->getName().str(), std::to_string(i)));
      if (callee->getName() == "sc_assume_hook") AddTest(*call.getArg(i), Test::kAssumption);
    }
  }

  void NoteLoop(const Stmt& loop) {
    uses_.loops.emplace_back(source_.PlaceOf(loop.getBeginLoc()).line,
                             source_.PlaceOf(loop.getEndLoc()).line);
    if (const Expr* condition = LoopConditionOf(loop)) {
      AddTest(*condition, Test::kCondition);
      ForEachNode(*condition, [&](const Stmt& part) { in_loops_.insert(&part); });
    }
  }

  void NoteWrite(const Expr& target, const Stmt& write) {
    const auto* assignment = dyn_cast<clang::BinaryOperator>(&write);
    for (const std::string& value : ValuesIn(target)) {
      if (value.starts_with(MemberValue(""))) uses_.written_members.insert(value);
      if (assignment != nullptr) Feed(*assignment->getRHS(), value);
    }
  }

  void Note(const Stmt& node) {
    if (llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(node)) NoteLoop(node);
    if (const Expr* condition = ChoiceOf(node)) AddTest(*condition, Test::kCondition);
    if (const Expr* target = WrittenBy(node)) NoteWrite(*target, node);
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) {
      if (binary->isComparisonOp() || binary->isLogicalOp())
        AddTest(*binary, IsRangeCheck(*binary) ? Test::kRangeCheck : Test::kCondition);
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      NoteCall(*call);
    } else if (const auto* exit = dyn_cast<clang::ReturnStmt>(&node)) {
      if (const Expr* value = exit->getRetValue()) Feed(*value, LocalValue(name_, ""));
    } else if (const auto* group = dyn_cast<clang::DeclStmt>(&node)) {
      for (const clang::Decl* declaration : group->decls()) {
        const auto* variable = dyn_cast<clang::VarDecl>(declaration);
        if (variable != nullptr && variable->hasInit())
          Feed(*variable->getInit(), NameOf(*variable));
      }
    }
  }

  const clang::FunctionDecl& function_;
  const std::string name_;
  const Source& source_;
  llvm::SmallPtrSet<const Stmt*, 32> in_loops_;  // The parts of loops' conditions.
  ValueUses uses_;
};

}  // namespace

ValueUses ReadValueUses(const clang::FunctionDecl& function, const Source& source) {
  return ValueReader(function, source).Read();
}

}  // namespace seacoral
