#include "lib/c/program/ast/features.h"

#include "clang/AST/Expr.h"

namespace seacoral {
namespace {

using llvm::dyn_cast;

bool IsLoop(const clang::Stmt& node, const Source& source) {
  if (const auto* loop = dyn_cast<clang::DoStmt>(&node)) {
    bool goes_on = true;  // Macros end in `while (0)`.
    return !loop->getCond()->EvaluateAsBooleanCondition(goes_on, source.context()) || goes_on;
  }
  if (const auto* jump = dyn_cast<clang::GotoStmt>(&node)) {
    const clang::LabelStmt* target = jump->getLabel()->getStmt();
    return target != nullptr &&
           source.IndexOf(target->getIdentLoc()) < source.IndexOf(jump->getGotoLoc());
  }
  return llvm::isa<clang::ForStmt, clang::WhileStmt>(node);
}

}  // namespace

Traits FeaturesOf(const clang::Stmt& node, const Source& source) {
  Traits traits;
  traits[kHasLoops] = IsLoop(node, source);
  const auto* expression = dyn_cast<clang::Expr>(&node);
  if (expression == nullptr || expression->getType().isNull()) return traits;
  const clang::QualType type = expression->getType();
  traits[kHasArrays] =
      llvm::isa<clang::ArraySubscriptExpr>(node) ||
      (llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(node) && type->isArrayType());
  traits[kHasRecords] = llvm::isa<clang::MemberExpr>(node) || type->isRecordType();
  traits[kHasFloats] = type->isFloatingType();
  return traits;
}

}  // namespace seacoral
