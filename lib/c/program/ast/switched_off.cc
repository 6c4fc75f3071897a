#include "lib/c/program/ast/switched_off.h"

#include <optional>

#include "clang/AST/Expr.h"
#include "lib/c/program/ast/body.h"

namespace seacoral {
namespace {

// Only of 0, 1 and their negations, which no size of a type can change.
std::optional<bool> LiteralTruthOf(const clang::Expr& condition) {
  const clang::Expr* node = condition.IgnoreParenImpCasts();
  if (const auto* literal = llvm::dyn_cast<clang::IntegerLiteral>(node))
    return literal->getValue().ule(1) ? std::optional(literal->getValue().isOne()) : std::nullopt;
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(node);
  if (unary == nullptr || unary->getOpcode() != clang::UO_LNot) return std::nullopt;
  const std::optional<bool> inner = LiteralTruthOf(*unary->getSubExpr());
  return inner.has_value() ? std::optional(!*inner) : std::nullopt;
}

bool CanBeJumpedInto(const clang::Stmt& node, bool is_in_own_switch) {
  if (llvm::isa<clang::LabelStmt>(node) ||
      (llvm::isa<clang::SwitchCase>(node) && !is_in_own_switch))
    return true;
  return llvm::any_of(node.children(), [&](const clang::Stmt* child) {
    return child != nullptr &&
           CanBeJumpedInto(*child, is_in_own_switch || llvm::isa<clang::SwitchStmt>(node));
  });
}

}  // namespace

std::vector<std::pair<uint32_t, uint32_t>> SwitchedOffBlocks(const clang::Stmt& body,
                                                             const Source& source) {
  std::vector<std::pair<uint32_t, uint32_t>> blocks;
  ForEachNode(body, [&](const clang::Stmt& node) {
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(&node);
    const std::optional<bool> holds =
        choice != nullptr ? LiteralTruthOf(*choice->getCond()) : std::nullopt;
    if (!holds.has_value()) return;
    const clang::Stmt* block = *holds ? choice->getElse() : choice->getThen();
    if (block == nullptr || CanBeJumpedInto(*block, false)) return;
    blocks.emplace_back(source.PlaceOf(block->getBeginLoc()).line,
                        source.PlaceOf(block->getEndLoc()).line);
  });
  return blocks;
}

}  // namespace seacoral
