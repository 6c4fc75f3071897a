#include "lib/c/program/ast/target_integers.h"

#include <algorithm>

#include "lib/c/program/flag_kinds.h"
#include "lib/support/clang_versions.h"

namespace seacoral {
namespace {

using clang::Expr;
using llvm::dyn_cast;

constexpr char kExactTypes[] = "*int[0-9]*_t *int_least[0-9]*_t *intmax_t __[su][0-9]*";
constexpr char kPointerSizedTypes[] = "size_t ssize_t ptrdiff_t intptr_t uintptr_t";
constexpr char kLibraryTypes[] = "*int_fast[0-9]*_t wchar_t wint_t";
constexpr __int128 kMostFactor = __int128{1} << 63;  // So that a product fits.

bool HasIntegerType(const Expr& node) { return node.getType()->isIntegerType(); }

Interval Spanning(std::initializer_list<__int128> values) {
  return {std::min(values), std::max(values)};
}

}  // namespace

Interval IntegerType::values() const {
  const __int128 count = __int128{1} << std::clamp(bits, 1U, 126U);
  return is_signed ? Interval{-count / 2, (count / 2) - 1} : Interval{0, count - 1};
}

const Expr& Unconverted(const Expr& expression) {
  const Expr& node = *expression.IgnoreParens();
  const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&node);
  if (const auto* constant = dyn_cast<clang::ConstantExpr>(&node)) {
    return Unconverted(*constant->getSubExpr());
  }
  return cast != nullptr && cast->getCastKind() == clang::CK_IntegralCast
             ? Unconverted(*cast->getSubExpr())
             : node;
}

IntegerType TargetIntegers::OnHost(clang::QualType type) const {
  return {context_.getIntWidth(type), type->isSignedIntegerOrEnumerationType()};
}

IntegerType TargetIntegers::OnTarget(clang::QualType type) const {
  IntegerType found = OnHost(type);
  for (const auto* alias = type->getAs<clang::TypedefType>(); alias != nullptr;
       alias = alias->desugar()->getAs<clang::TypedefType>()) {
    const std::string name = alias->getDecl()->getName().str();
    if (source_.IsUserCode(alias->getDecl()->getLocation())) continue;
    if (MatchesAny(kLibraryTypes, name)) return {};
    if (MatchesAny(kExactTypes, name)) return found;
    if (MatchesAny(kPointerSizedTypes, name)) return {machine_.pointer_bits, found.is_signed};
  }
  if (const auto* enumeration = type->getAs<clang::EnumType>()) {
    type = enumeration->getDecl()->getIntegerType();
  }
  const auto is = [&](clang::QualType a, clang::QualType b) {
    return context_.hasSameUnqualifiedType(type, a) || context_.hasSameUnqualifiedType(type, b);
  };
  if (is(context_.IntTy, context_.UnsignedIntTy)) found.bits = machine_.int_bits;
  if (is(context_.LongTy, context_.UnsignedLongTy)) found.bits = machine_.long_bits;
  return found;
}

IntegerType TargetIntegers::OnTarget(const Expr& expression) {
  const Expr& node = Unconverted(expression);
  if (const auto known = types_.find(&node); known != types_.end()) return known->second;
  const IntegerType type = FindType(node);
  return types_[&node] = type;
}

IntegerType TargetIntegers::Promoted(const Expr& operand) {
  const IntegerType own = OnTarget(operand);
  const clang::FieldDecl* field = operand.getSourceBitField();
  const uint32_t bits = field != nullptr ? BitWidthOf(*field) : own.bits;
  return bits < machine_.int_bits ? IntegerType{machine_.int_bits, true} : own;
}

IntegerType TargetIntegers::Common(const Expr& left, const Expr& right) {
  const IntegerType a = Promoted(left);
  const IntegerType b = Promoted(right);
  if (a.bits != b.bits) return a.bits > b.bits ? a : b;
  return {a.bits, a.is_signed && b.is_signed};
}

// One that is too large for its type gets the next. Whether that is unsigned depends on its base,
// and it is taken to be, which lets fewer values through.
IntegerType TargetIntegers::LiteralType(const clang::IntegerLiteral& literal) const {
  IntegerType type = OnTarget(literal.getType());
  // A system header's constant, such as INT_MAX, has the host's value.
  if (!source_.IsUserSpelled(literal.getLocation())) return type;
  const __int128 value = literal.getValue().getLimitedValue();
  while (value > type.values().most) {
    type = type.is_signed ? IntegerType{type.bits, false}
                          : IntegerType{2 * type.bits, literal.getType()->isSignedIntegerType()};
  }
  return type;
}

IntegerType TargetIntegers::FindType(const Expr& node) {
  if (const auto* literal = dyn_cast<clang::IntegerLiteral>(&node)) return LiteralType(*literal);
  if (llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::OffsetOfExpr>(node)) {
    return {machine_.pointer_bits, false};
  }
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
      unary != nullptr && unary->isArithmeticOp() && unary->getOpcode() != clang::UO_LNot) {
    return Promoted(*unary->getSubExpr());
  }
  if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&node)) {
    return Common(*choice->getTrueExpr(), *choice->getFalseExpr());
  }
  const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
  if (binary == nullptr || binary->isComparisonOp() || binary->isLogicalOp() ||
      binary->isAssignmentOp()) {
    return OnTarget(node.getType());
  }
  if (binary->isCommaOp()) return OnTarget(*binary->getRHS());
  if (!HasIntegerType(*binary->getLHS())) return {machine_.pointer_bits, true};
  return binary->isShiftOp() ? Promoted(*binary->getLHS())
                             : Common(*binary->getLHS(), *binary->getRHS());
}

Interval TargetIntegers::ValuesOf(const Expr& expression) {
  const Expr& node = Unconverted(expression);
  if (const auto known = values_.find(&node); known != values_.end()) return known->second;
  const Interval whole = OnHost(node.getType()).values();
  const Interval found = FindValues(node);
  return values_[&node] = whole.Holds(found) ? found : whole;
}

Interval TargetIntegers::FindValues(const Expr& node) {
  const auto* cast = dyn_cast<clang::CastExpr>(&node);
  const bool is_load = cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue;
  if (clang::Expr::EvalResult result; !is_load && node.EvaluateAsInt(result, context_)) {
    const llvm::APSInt& value = result.Val.getInt();
    if (value.getBitWidth() <= 64) {
      return Spanning({value.isSigned() ? __int128{value.getSExtValue()} : value.getZExtValue()});
    }
  }
  if (node.isKnownToHaveBooleanValue()) return {0, 1};
  if (const clang::FieldDecl* field = node.getSourceBitField(); is_load && field != nullptr) {
    return IntegerType{BitWidthOf(*field), OnHost(field->getType()).is_signed}.values();
  }
  if (cast != nullptr && !is_load && HasIntegerType(*cast->getSubExpr())) {
    return ValuesOf(*cast->getSubExpr());
  }
  if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&node)) {
    const Interval a = ValuesOf(*choice->getTrueExpr());
    const Interval b = ValuesOf(*choice->getFalseExpr());
    return Spanning({a.least, a.most, b.least, b.most});
  }
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
      unary != nullptr && unary->isArithmeticOp()) {
    const Interval own = ValuesOf(*unary->getSubExpr());
    if (unary->getOpcode() == clang::UO_Plus) return own;
    const int less = unary->getOpcode() == clang::UO_Not ? 1 : 0;
    return {-own.most - less, -own.least - less};
  }
  const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
  if (binary != nullptr && !binary->isAssignmentOp() && HasIntegerType(*binary->getLHS())) {
    return ValuesOfBinary(*binary);
  }
  return OnTarget(node).values();
}

Interval TargetIntegers::ValuesOfBinary(const clang::BinaryOperator& binary) {
  const Interval a = ValuesOf(*binary.getLHS());
  const Interval b = ValuesOf(*binary.getRHS());
  const Interval factors = {-kMostFactor, kMostFactor};
  const Interval any = OnHost(binary.getType()).values();
  const bool are_natural = a.least >= 0 && b.least >= 0;
  switch (binary.getOpcode()) {
    case clang::BO_Comma:
      return b;
    case clang::BO_Add:
      return {a.least + b.least, a.most + b.most};
    case clang::BO_Sub:
      return {a.least - b.most, a.most - b.least};
    case clang::BO_Mul:
      if (!factors.Holds(a) || !factors.Holds(b)) return any;
      return Spanning({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
    case clang::BO_Shl:
      if (!are_natural || !factors.Holds(a) || b.most > 63) return any;
      return {0, a.most << static_cast<int>(b.most)};
    case clang::BO_Rem:
      return are_natural ? Interval{0, std::min(a.most, b.most)} : Spanning({0, a.least, a.most});
    case clang::BO_Div:
    case clang::BO_Shr:
      return b.least >= 0 ? Spanning({0, a.least, a.most})
                          : Spanning({a.least, a.most, -a.least, -a.most});
    case clang::BO_And:
      if (a.least >= 0 || b.least >= 0) {
        return {0, std::min(a.least >= 0 ? a.most : b.most, b.least >= 0 ? b.most : a.most)};
      }
      [[fallthrough]];
    default: {  // The bitwise operators set no bit that is beyond both operands.
      IntegerType type = {1, !are_natural};
      while (type.bits < 126 && !(type.values().Holds(a) && type.values().Holds(b))) ++type.bits;
      return type.values();
    }
  }
}

}  // namespace seacoral
