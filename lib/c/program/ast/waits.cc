#include "lib/c/program/ast/waits.h"

#include "clang/AST/Expr.h"
#include "lib/c/program/ast/body.h"

namespace seacoral {
namespace {

using clang::Stmt;
using llvm::dyn_cast;

// Null unless it is a loop with an empty body, and with no step.
const clang::Expr* IdleCondition(const Stmt& node) {
  const auto if_idle = [](const auto* loop) -> const clang::Expr* {
    const bool acts = AnyNode(*loop->getBody(), [](const Stmt& part) {
      return !llvm::isa<clang::CompoundStmt, clang::NullStmt, clang::ContinueStmt>(part);
    });
    return acts ? nullptr : loop->getCond();
  };
  if (const auto* loop = dyn_cast<clang::WhileStmt>(&node)) return if_idle(loop);
  if (const auto* loop = dyn_cast<clang::DoStmt>(&node)) return if_idle(loop);
  const auto* loop = dyn_cast<clang::ForStmt>(&node);
  return loop != nullptr && loop->getInc() == nullptr ? if_idle(loop) : nullptr;
}

// Whether the next evaluation may differ though no handler has run.
bool MovesOn(const Stmt& node) {
  const auto* member = dyn_cast<clang::MemberExpr>(&node);
  const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
  const bool follows_pointer = (member != nullptr && member->isArrow()) ||
                               (unary != nullptr && unary->getOpcode() == clang::UO_Deref);
  return WrittenBy(node) != nullptr || llvm::isa<clang::CallExpr, clang::StmtExpr>(node) ||
         (follows_pointer && llvm::cast<clang::Expr>(node).getType().isVolatileQualified());
}

}  // namespace

std::set<std::string> HookWaits(const clang::FunctionDecl& function, const Source& source,
                                std::vector<Wrap>& hooks) {
  std::set<std::string> awaited;
  ForEachNode(*function.getBody(), [&](const Stmt& node) {
    const clang::Expr* condition = IdleCondition(node);
    if (condition == nullptr || AnyNode(*condition, MovesOn)) return;
    std::set<std::string> globals;
    bool is_volatile = false;
    ForEachNode(*condition, [&](const Stmt& part) {
      const clang::VarDecl* variable = VariableNamedBy(part);
      if (variable != nullptr && variable->hasLinkage()) globals.insert(variable->getName().str());
      const auto* value = dyn_cast<clang::Expr>(&part);
      is_volatile |= value != nullptr && value->getType().isVolatileQualified();
    });
    if (!is_volatile || globals.empty()) return;
    awaited.merge(globals);
    hooks.push_back({source.SpanOf(*condition), "SC_WAIT(0)", " SC_WAIT_END"});
  });
  return awaited;
}

}  // namespace seacoral
