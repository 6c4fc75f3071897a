#include "lib/c/program/ast/target_arithmetic.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/strings/str_cat.h"
#include "lib/c/program/ast/target_integers.h"
#include "lib/c/program/ast/types.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using clang::Expr;
using llvm::dyn_cast;

constexpr uint32_t kAllBits = 128;

bool IsInteger(const Expr& node) {
  return !node.getType().isNull() && node.getType()->isIntegerType();
}

// The low bits of its result depend on the low bits of its operands alone.
bool WrapsAround(clang::BinaryOperatorKind kind) {
  return clang::BinaryOperator::isAdditiveOp(kind) || clang::BinaryOperator::isBitwiseOp(kind) ||
         kind == clang::BO_Mul || kind == clang::BO_Shl;
}

// Each step takes `bits`: how many low bits of the value matter to what uses it. That is why
// `control &= ~(1UL << 5)` is the same on any machine, if `control` has 32 bits.
class MisfitFinder {
 public:
  MisfitFinder(const Source& source, const Machine& machine)
      : source_(source), integers_(source, machine) {}

  Misfits Run(const clang::Stmt& code) && {
    Visit(&code, kAllBits);
    return std::move(misfits_);
  }

 private:
  void Visit(const clang::Stmt* node, uint32_t bits) {
    if (node == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr>(node) ||
        !seen_.insert(node).second) {
      return;
    }
    const auto* expression = dyn_cast<Expr>(node);
    if (expression != nullptr && IsInteger(*expression) && expression->isPRValue()) {
      if (VisitInteger(*expression, bits)) return;
    }
    for (const clang::Stmt* child : node->children()) Visit(child, kAllBits);
  }

  // Returns whether it has visited the node's parts.
  bool VisitInteger(const Expr& node, uint32_t bits) {
    if (llvm::isa<clang::ParenExpr, clang::ConstantExpr>(node)) {
      Visit(*node.child_begin(), bits);
      return true;
    }
    if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) {
      const clang::CastKind kind = cast->getCastKind();
      if (kind == clang::CK_IntegralCast || kind == clang::CK_NoOp) {
        return Operate(nullptr, {cast->getSubExpr()}, integers_.OnTarget(node.getType()),
                       node.getType(), bits);
      }
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) {
      if (IsInteger(*binary->getLHS()) && IsInteger(*binary->getRHS())) {
        return VisitBinary(*binary, bits);
      }
    } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
      return VisitUnary(*unary, bits);
    } else if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&node)) {
      Visit(choice->getCond(), kAllBits);
      return Operate(nullptr, {choice->getTrueExpr(), choice->getFalseExpr()},
                     integers_.OnTarget(node), node.getType(), bits);
    }
    VisitValue(node, bits);
    return false;
  }

  // What comes from memory or from a call may be larger here than it can be on the target. That
  // only adds runs, so a proof still holds.
  void VisitValue(const Expr& node, uint32_t bits) {
    const IntegerType type = integers_.OnTarget(node);
    if (type.bits == 0) misfits_.certain = &node;
    if (bits <= type.bits || node.getSourceBitField() != nullptr ||
        type.values().Holds(integers_.OnHost(node.getType()).values())) {
      return;
    }
    const auto* cast = dyn_cast<clang::CastExpr>(&node);
    if (cast != nullptr && cast->getCastKind() == clang::CK_FloatingToIntegral) {
      misfits_.possible = &node;
    }
    node.isEvaluatable(source_.context()) ? Require(node, type) : AddCheck(node, type.values());
  }

  bool VisitUnary(const clang::UnaryOperator& unary, uint32_t bits) {
    const IntegerType type = integers_.OnTarget(unary);
    if (unary.isIncrementDecrementOp()) {
      Interval allowed = type.values();
      if (unary.isPostfix()) unary.isIncrementOp() ? --allowed.most : ++allowed.least;
      NoteStore(unary, allowed);
      return false;
    }
    if (!unary.isArithmeticOp() || unary.getOpcode() == clang::UO_LNot) return false;
    return Operate(&unary, {unary.getSubExpr()}, type, unary.getType(), bits);
  }

  bool VisitBinary(const clang::BinaryOperator& binary, uint32_t bits) {
    const Expr* left = binary.getLHS();
    const Expr* right = binary.getRHS();
    if (const auto* update = dyn_cast<clang::CompoundAssignOperator>(&binary)) {
      return VisitUpdate(*update);
    }
    if (binary.isAssignmentOp() || binary.isLogicalOp() || binary.isCommaOp()) return false;
    if (binary.isComparisonOp()) {
      return Operate(nullptr, {left, right}, integers_.Common(*left, *right), left->getType(),
                     kAllBits, /*wraps=*/false);
    }
    const IntegerType type = integers_.OnTarget(binary);
    const bool wraps = WrapsAround(binary.getOpcode());
    if (binary.isShiftOp()) {
      Visit(right, kAllBits);
      return Operate(&binary, {left}, type, binary.getType(), bits, wraps);
    }
    const Interval values = integers_.ValuesOf(binary);
    if (binary.getOpcode() == clang::BO_And && values.least >= 0 && values.most <= UINT64_MAX) {
      // One operand is a mask, which is the same on both machines if it is visited whole.
      if (integers_.ValuesOf(*right).most != values.most) std::swap(left, right);
      const uint32_t mask = std::bit_width(static_cast<uint64_t>(values.most));
      if (type.values().Holds(values) && integers_.ValuesOf(*right).least >= 0) {
        Visit(&Unconverted(*right), bits);
        Visit(&Unconverted(*left), std::min(bits, mask));
        return true;
      }
    }
    return Operate(&binary, {left, right}, type, binary.getType(), bits, wraps);
  }

  bool VisitUpdate(const clang::CompoundAssignOperator& update) {
    const IntegerType stored = integers_.OnTarget(update.getType());
    const clang::BinaryOperatorKind kind = update.getOpForCompoundAssignment(update.getOpcode());
    if (!clang::BinaryOperator::isBitwiseOp(kind)) NoteStore(update, stored.values());
    Visit(update.getLHS(), kAllBits);
    if (update.isShiftAssignOp()) return false;
    const IntegerType common = integers_.Common(*update.getLHS(), *update.getRHS());
    const bool is_alike = stored == integers_.OnHost(update.getType());
    if (!WrapsAround(kind) && !common.values().Holds(stored.values())) misfits_.certain = &update;
    return Operate(
        nullptr, {update.getRHS()}, is_alike && WrapsAround(kind) ? stored : common,
        is_alike && WrapsAround(kind) ? update.getType() : update.getComputationResultType(),
        kAllBits, WrapsAround(kind));
  }

  void NoteStore(const Expr& store, Interval allowed) {
    if (integers_.OnTarget(store.getType()) == integers_.OnHost(store.getType())) return;
    misfits_.possible = &store;
    AddCheck(store, allowed);
  }

  // Operands are converted to `type` on the target and to `here` on the host, and give `result`.
  bool Operate(const Expr* result, std::initializer_list<const Expr*> operands, IntegerType type,
               clang::QualType here, uint32_t bits, bool wraps = true) {
    const IntegerType host = integers_.OnHost(here);
    // Signed overflow is a fault, so there the high bits always matter.
    const auto* binary = llvm::dyn_cast_or_null<clang::BinaryOperator>(result);
    const bool can_overflow = type.is_signed && binary != nullptr && !binary->isBitwiseOp();
    const bool is_cut = wraps && !can_overflow && bits <= std::min(type.bits, host.bits);
    const bool is_alike = is_cut || type == host;
    for (const Expr* operand : operands) {
      if (!is_alike) Require(Unconverted(*operand), type);
      Visit(&Unconverted(*operand), is_cut ? bits : is_alike ? type.bits : kAllBits);
    }
    if (!is_alike && result != nullptr) Require(*result, type);
    return true;
  }

  void Require(const Expr& value, IntegerType type) {
    if (type.values().Holds(integers_.ValuesOf(value))) return;
    if (type.bits == 0 || value.isEvaluatable(source_.context())) {
      misfits_.certain = &value;
    } else {
      misfits_.possible = &value;
      AddCheck(value, type.values());
    }
  }

  void AddCheck(const Expr& value, Interval allowed) {
    const auto literal = [](__int128 bound) {
      return absl::StrCat(static_cast<int64_t>(std::clamp<__int128>(bound, -INT64_MAX, INT64_MAX)),
                          "LL");
    };
    const std::string type = ArithmeticName(value.getType(), source_.context());
    misfits_.checks.push_back({source_.SpanOf(value), absl::StrCat("SC_ON_TARGET(", type, ")"),
                               absl::StrCat("SC_ON_TARGET_END(", literal(allowed.least), ", ",
                                            literal(allowed.most), ")")});
  }

  const Source& source_;
  TargetIntegers integers_;
  llvm::SmallPtrSet<const clang::Stmt*, 32> seen_;
  Misfits misfits_;
};

}  // namespace

Misfits FindMisfits(const clang::Stmt& code, const Source& source, const Machine& machine) {
  return MisfitFinder(source, machine).Run(code);
}

}  // namespace seacoral
