// Finds what the operands that may run in any order use, and which memory they share.

#include <algorithm>
#include <string>

#include "clang/AST/Expr.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/order.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

// The variable or the function and the members by which an expression leads to memory, such as
// "queue.bytes." for `&queue->bytes[i]`. Empty if it has none.
std::string PathOf(const Expr& whole) {
  const Expr& part = *whole.IgnoreParenCasts();
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(&part)) {
    return name->getDecl()->getNameAsString() + ".";
  }
  if (const auto* member = dyn_cast<clang::MemberExpr>(&part)) {
    const std::string base = PathOf(*member->getBase());
    return base.empty() ? "" : base + member->getMemberDecl()->getNameAsString() + ".";
  }
  if (const auto* item = dyn_cast<clang::ArraySubscriptExpr>(&part))
    return PathOf(*item->getBase());
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&part))
    return PathOf(*unary->getSubExpr());
  if (const auto* call = dyn_cast<clang::CallExpr>(&part)) return PathOf(*call->getCallee());
  const auto* sum = dyn_cast<clang::BinaryOperator>(&part);
  if (sum == nullptr || !sum->isAdditiveOp()) return "";
  return PathOf(sum->getLHS()->getType()->isPointerType() ? *sum->getLHS() : *sum->getRHS());
}

// The paths of the memory that one operand uses.
struct Footprint {
  std::vector<std::string> read;
  std::vector<std::string> written;
  std::vector<std::string> shown;  // To a function, which may read all that lies behind it.
  std::vector<std::string> lent;   // Those of `shown` that it may write too.
};

void NoteArgument(const Expr& argument, Footprint& footprint) {
  const clang::QualType type = argument.getType();
  const bool is_constant =
      llvm::isa<clang::StringLiteral, clang::IntegerLiteral, clang::PredefinedExpr>(
          argument.IgnoreParenCasts());
  if (is_constant || !(type->isPointerType() || type->isRecordType())) return;
  footprint.shown.push_back(PathOf(argument));
  // A const struct may still hold pointers to what is not.
  const clang::QualType target = type->isPointerType() ? type->getPointeeType() : type;
  if (!target.isConstQualified() || target->isRecordType() || target->isPointerType()) {
    footprint.lent.push_back(footprint.shown.back());
  }
}

Footprint FootprintOf(const Expr& operand) {
  Footprint footprint;
  ForEachNode(operand, [&](const Stmt& node) {
    const auto* cast = dyn_cast<clang::CastExpr>(&node);
    if (cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue) {
      footprint.read.push_back(PathOf(*cast));
    } else if (const Expr* written = WrittenBy(node)) {
      footprint.read.push_back(PathOf(*written));
      footprint.written.push_back(PathOf(*written));
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      for (const Expr* argument : call->arguments()) NoteArgument(*argument, footprint);
    }
  });
  return footprint;
}

bool UsesAny(const Footprint& user, const std::vector<std::string>& paths) {
  return std::ranges::any_of(paths, [&](const std::string& path) {
    const auto is_within = [&](const std::string& other) { return other.starts_with(path); };
    const auto is_around = [&](const std::string& other) { return path.starts_with(other); };
    return std::ranges::any_of(user.read, is_within) ||
           std::ranges::any_of(user.shown, is_within) || std::ranges::any_of(user.shown, is_around);
  });
}

}  // namespace

std::vector<OpenOrder> ReadOpenOrders(const Reordering& reordering, const Source& source) {
  std::vector<OpenOrder> orders;
  for (const std::vector<const Expr*>& operands : reordering.unordered) {
    std::vector<Footprint> footprints;
    footprints.reserve(operands.size());
    for (const Expr* operand : operands) footprints.push_back(FootprintOf(*operand));
    OpenOrder& order = orders.emplace_back();
    order.place = source.PlaceOf(operands.front()->getExprLoc());
    for (size_t i = 0; i < operands.size(); ++i) {
      const auto is_shared = [&](const std::vector<std::string>& paths) {
        return std::ranges::any_of(footprints, [&](const Footprint& other) {
          return &other != &footprints[i] && UsesAny(other, paths);
        });
      };
      order.operands.push_back({UsesOf(*operands[i], source), is_shared(footprints[i].written),
                                is_shared(footprints[i].lent)});
    }
  }
  return orders;
}

bool WritesThroughPointer(const clang::FunctionDecl& function) {
  return AnyNode(*function.getBody(), [](const Stmt& node) {
    const Expr* written = WrittenBy(node);
    return written != nullptr
               ? !llvm::isa<clang::DeclRefExpr>(written->IgnoreParens())
               : llvm::isa<clang::AtomicExpr, clang::AsmStmt, clang::VAArgExpr>(node);
  });
}

}  // namespace seacoral
