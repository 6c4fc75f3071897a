// OperationReader: the types, operands and targets of operations.

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "clang/AST/Attr.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/details.h"
#include "lib/c/program/ast/guard.h"
#include "lib/c/program/ast/types.h"
#include "lib/c/program/criteria/probes.h"
#include "lib/support/clang_versions.h"
#include "llvm/ADT/StringExtras.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::QualType;
using llvm::APSInt;
using llvm::dyn_cast;
using Form = Operation::Form;

constexpr uint32_t kMostShownTokens = 48;
constexpr uint32_t kTokensAtEachEnd = 4;

std::string Literal(const APSInt& value) {
  if (value.isNegative()) return absl::StrCat("(-", Literal(~value), " - 1)");
  if (value.getActiveBits() < 32) return llvm::toString(value, 10);
  if (value.getActiveBits() <= 64) {
    return absl::StrCat(value.getZExtValue(), value.getActiveBits() < 64 ? "LL" : "ULL");
  }
  return absl::Substitute("(($0__int128)$1ULL << 64 | $2ULL)", value.isSigned() ? "" : "unsigned ",
                          value.extractBitsAsZExtValue(64, 64),
                          value.extractBitsAsZExtValue(64, 0));
}

Constant ConstantOf(const clang::EnumConstantDecl& enumerator) {
  return {enumerator.getName().str(), Literal(enumerator.getInitVal())};
}

// An enum's are its least and greatest enumerator.
std::vector<Constant> LimitsOf(QualType type, unsigned bits) {
  const auto* enumeration = type->getAs<clang::EnumType>();
  if (enumeration != nullptr && !enumeration->getDecl()->enumerators().empty()) {
    const auto [least, greatest] = std::minmax_element(
        enumeration->getDecl()->enumerator_begin(), enumeration->getDecl()->enumerator_end(),
        [](const auto* a, const auto* b) {
          return APSInt::compareValues(a->getInitVal(), b->getInitVal()) < 0;
        });
    return {ConstantOf(**least), ConstantOf(**greatest)};
  }
  const bool is_unsigned = !type->isSignedIntegerOrEnumerationType();
  const APSInt least = APSInt::getMinValue(bits, is_unsigned);
  const APSInt greatest = APSInt::getMaxValue(bits, is_unsigned);
  return {{llvm::toString(least, 10), Literal(least)},
          {llvm::toString(greatest, 10), Literal(greatest)}};
}

// The compiler works out the alignment of `&s.field` or `s.array`, and the length of the array,
// from the expression. A variable that held the pointer would know neither.
bool MustStayInPlace(const Expr& pointer) {
  const Expr* bare = pointer.IgnoreParenCasts();
  const auto* unary = dyn_cast<clang::UnaryOperator>(bare);
  if (!bare->getType()->isArrayType() &&
      (unary == nullptr || unary->getOpcode() != clang::UO_AddrOf)) {
    return false;
  }
  return AnyNode(*bare, [](const clang::Stmt& node) {
    const auto* member = dyn_cast<clang::MemberExpr>(&node);
    const auto* field =
        member != nullptr ? dyn_cast<clang::FieldDecl>(member->getMemberDecl()) : nullptr;
    return field != nullptr &&
           (field->getType()->isCountAttributedType() || field->hasAttr<clang::PackedAttr>() ||
            field->getParent()->hasAttr<clang::PackedAttr>() ||
            field->getParent()->hasAttr<clang::MaxFieldAlignmentAttr>());
  });
}

// For `p->next->next`, `p`.
const Expr& ShortestLike(const Expr& pointer) {
  const Expr* like = &pointer;
  while (const auto* member = dyn_cast<clang::MemberExpr>(like->IgnoreParenImpCasts())) {
    like = member->getBase();
    if (like->getType().getCanonicalType() != pointer.getType().getCanonicalType()) return *member;
  }
  return *like;
}

}  // namespace

// Whether the canonical type, as Clang prints it, means this type at the start of the body.
bool OperationReader::HasName(QualType type) const {
  for (const auto* alias = type->getAs<clang::TypedefType>(); alias != nullptr;
       alias = alias->desugar()->getAs<clang::TypedefType>()) {
    if (alias->getDecl()->hasAttr<clang::AlignedAttr>() ||
        alias->getDecl()->hasAttr<clang::MayAliasAttr>()) {
      return false;
    }
  }
  if (type->isPointerType()) return HasName(type->getPointeeType());
  if (const auto* array = context_.getAsConstantArrayType(type)) {
    return HasName(array->getElementType());
  }
  if (const auto* function = type->getAs<clang::FunctionProtoType>()) {
    return HasName(function->getReturnType()) &&
           llvm::all_of(function->getParamTypes(), [&](QualType part) { return HasName(part); });
  }
  const clang::NamedDecl* name = type->getAsTagDecl();
  if (name == nullptr) return type->isBuiltinType();
  if (name->getIdentifier() == nullptr) {
    name = type->getAsTagDecl()->getTypedefNameForAnonDecl();
    if (name == nullptr || llvm::any_of(function_.parameters(), [&](const auto* parameter) {
          return parameter->getName() == name->getName();
        })) {
      return false;
    }
  }
  return name->getLocation().isValid() && name->getParentFunctionOrMethod() == nullptr;
}

std::optional<Scalar> OperationReader::ScalarOf(QualType type) const {
  if (type->isPointerType()) {
    return Scalar{.kind = Scalar::Kind::kPointer,
                  .name = HasName(type)
                              ? absl::StrCat("__typeof__(", CanonicalName(type, context_), ")")
                              : ""};
  }
  if (const auto* enumeration = type->getAs<clang::EnumType>()) {
    type = enumeration->getDecl()->getIntegerType();
  }
  if (type.isNull() || !type->isBuiltinType()) return std::nullopt;
  const char* hook_kind =
      OperandKind(context_.isPromotableIntegerType(type) ? QualType(context_.IntTy) : type);
  Scalar scalar{.kind = Scalar::Kind::kReal,
                .name = CanonicalName(type, context_),
                .hook_kind = hook_kind != nullptr ? hook_kind : ""};
  if (!type->isIntegerType()) {
    // Narrower floats are computed with more precision than a variable would keep.
    return type->isRealFloatingType() && context_.getTypeSize(type) >= 32 ? std::optional(scalar)
                                                                          : std::nullopt;
  }
  const bool is_signed = type->isSignedIntegerType();
  scalar.kind = is_signed ? Scalar::Kind::kSigned : Scalar::Kind::kUnsigned;
  scalar.unsigned_name = is_signed
                             ? CanonicalName(context_.getCorrespondingUnsignedType(type), context_)
                             : scalar.name;
  scalar.bits = context_.getIntWidth(type);
  scalar.greatest = Literal(APSInt::getMaxValue(scalar.bits, !is_signed));
  return scalar;
}

std::optional<Variable> OperationReader::VariableOf(std::string name, QualType type) const {
  std::optional<Scalar> scalar = ScalarOf(type);
  if (!scalar) return std::nullopt;
  Variable variable{std::move(name), *std::move(scalar)};
  if (variable.type.is_integer()) variable.limits = LimitsOf(type, variable.type.bits);
  if (const auto* enumeration = type->getAs<clang::EnumType>()) {
    for (const clang::EnumConstantDecl* enumerator : enumeration->getDecl()->enumerators()) {
      variable.enumerators.push_back(ConstantOf(*enumerator));
    }
  }
  return variable;
}

// Operands first, since asking Clang at each link of a long chain would take quadratic time.
bool OperationReader::IsConstant(const Expr& expression) {
  const Expr* node = expression.IgnoreParenImpCasts();
  const auto* binary = dyn_cast<clang::BinaryOperator>(node);
  if (binary == nullptr || binary->isLogicalOp()) return expression.isEvaluatable(context_);
  if (const auto known = constants_.find(node); known != constants_.end()) return known->second;
  const bool is_constant = IsConstant(*binary->getLHS()) && IsConstant(*binary->getRHS()) &&
                           binary->isEvaluatable(context_);
  return constants_[node] = is_constant;
}

bool OperationReader::CanCopy(const Expr& expression) const {
  const Span span = source_.SpanOf(expression);
  return IsShort(span) && !source_.HasBrace(span) && !expression.HasSideEffects(context_) &&
         !AnyNode(expression,
                  [](const clang::Stmt& node) { return llvm::isa<clang::CallExpr>(node); });
}

std::string OperationReader::TextOf(Span span) const {
  if (span.last - span.first < kMostShownTokens) return source_.TextOf(span);
  return absl::StrCat(source_.Join({span.first, span.first + kTokensAtEachEnd}, false), " ... ",
                      source_.Join({span.last - kTokensAtEachEnd, span.last}, false));
}

std::optional<Operand> OperationReader::ReadOperand(const Expr& expression, QualType type) {
  std::optional<Scalar> scalar = ScalarOf(type);
  if (!scalar) return std::nullopt;
  Operand operand{.span = source_.SpanOf(expression),
                  .text = TextOf(expression),
                  .type = *std::move(scalar),
                  .is_constant = IsConstant(expression)};
  Expr::EvalResult result;
  if (operand.is_constant && expression.EvaluateAsInt(result, context_)) {
    operand.value = result.Val.getInt().tryExtValue();
  }
  const Expr* bare = expression.IgnoreParenImpCasts();
  if (operand.type.is_integer() && bare->getType()->isIntegerType()) {
    const clang::FieldDecl* field = bare->getSourceBitField();
    operand.limits =
        LimitsOf(bare->getType(),
                 field != nullptr ? BitWidthOf(*field) : context_.getIntWidth(bare->getType()));
  }
  return operand;
}

// Makes sure that a pointer can go through a variable and keep its type.
bool OperationReader::RecoverType(const Expr& pointer, Scalar& type) const {
  if (type.kind != Scalar::Kind::kPointer) return true;
  if (MustStayInPlace(pointer)) return false;
  if (!type.name.empty()) return true;
  // The operand of __typeof__ is evaluated if its type has a variable length in it.
  const Expr& like = ShortestLike(pointer);
  const Span span = source_.SpanOf(like);
  if (like.getType()->isVariablyModifiedType() ? !CanCopy(like)
                                               : !IsShort(span) || source_.HasBrace(span)) {
    return false;
  }
  type.cast = absl::StrCat("(__typeof__(&*(", source_.CodeOf(like), ")))");
  return true;
}

// The value inside any parentheses and conversions, which is where other labels put their code.
std::optional<Operand> OperationReader::ReadHeld(const Expr& expression) {
  const Expr& bare = *expression.IgnoreParenImpCasts();
  QualType type = bare.getType().getAtomicUnqualifiedType();
  if (type->isArrayType()) type = context_.getArrayDecayedType(type);
  std::optional<Operand> operand = ReadOperand(bare, type);
  return operand && RecoverType(bare, operand->type) ? operand : std::nullopt;
}

std::optional<Operation> OperationReader::Start(const Expr& node, Form form, QualType type) {
  std::optional<Scalar> scalar = ScalarOf(type);
  if (!scalar) return std::nullopt;
  return Operation{.id = next_id_++,
                   .form = form,
                   .span = source_.SpanOf(node),
                   .token = source_.IndexOf(node.getExprLoc()),
                   .place = source_.PlaceOf(node.getExprLoc()),
                   .text = TextOf(node),
                   .type = *std::move(scalar)};
}

std::optional<Operation> OperationReader::ReadValue(const Expr& expression) {
  std::optional<Operation> value =
      Start(*expression.IgnoreParenImpCasts(), Form::kValue, context_.IntTy);
  std::optional<Operand> operand = ReadHeld(expression);
  if (!value || !operand) return std::nullopt;
  value->type = operand->type;
  value->left = *std::move(operand);
  return value;
}

std::optional<Operation> OperationReader::ReadOperator(const Expr& expression) {
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(&expression)) return ReadBinary(*binary);
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&expression)) return ReadUnary(*unary);
  const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&expression);
  if (element == nullptr) return std::nullopt;
  return ReadPair(*element, Form::kIndex, *element->getLHS(), *element->getRHS());
}

std::optional<Operation> OperationReader::ReadPair(const Expr& node, Form form, const Expr& left,
                                                   const Expr& right) {
  std::optional<Operation> pair =
      Start(node, form, form == Form::kIndex ? QualType(context_.IntTy) : node.getType());
  std::optional<Operand> first = ReadOperand(left, left.getType());
  std::optional<Operand> second = ReadOperand(right, right.getType());
  if (!pair || !first || !second) return std::nullopt;
  const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
  pair->symbol = binary != nullptr ? binary->getOpcodeStr().str() : "+";
  pair->is_comparison = binary != nullptr && binary->isComparisonOp();
  if (!pair->is_comparison) {
    if (!RecoverType(left, first->type) || !RecoverType(right, second->type)) return std::nullopt;
  } else if (IsShort(pair->span)) {
    first->code = source_.CodeOf(left);
    second->code = source_.CodeOf(right);
  }
  if (pair->type.kind == Scalar::Kind::kPointer) {
    pair->type = first->type.is_integer() ? second->type : first->type;
  }
  pair->left = *std::move(first);
  pair->right = *std::move(second);
  return pair;
}

std::optional<Operation> OperationReader::ReadBinary(const clang::BinaryOperator& binary) {
  const auto* compound = dyn_cast<clang::CompoundAssignOperator>(&binary);
  const clang::BinaryOperatorKind kind =
      compound != nullptr ? clang::BinaryOperator::getOpForCompoundAssignment(binary.getOpcode())
                          : binary.getOpcode();
  if (!clang::BinaryOperator::isAdditiveOp(kind) && !clang::BinaryOperator::isShiftOp(kind) &&
      !clang::BinaryOperator::isMultiplicativeOp(kind) && !binary.isComparisonOp()) {
    return std::nullopt;
  }
  const Expr& right = *binary.getRHS();
  if (compound == nullptr) return ReadPair(binary, Form::kBinary, *binary.getLHS(), right);
  std::optional<Operation> update =
      StartUpdate(binary, *binary.getLHS(), compound->getComputationLHSType());
  std::optional<Operand> operand = ReadOperand(right, right.getType());
  if (!update || !operand) return std::nullopt;
  update->symbol = clang::BinaryOperator::getOpcodeStr(kind).str();
  update->right = *std::move(operand);
  return update;
}

std::optional<Operation> OperationReader::ReadUnary(const clang::UnaryOperator& unary) {
  const Expr& operand = *unary.getSubExpr();
  if (unary.getOpcode() == clang::UO_Minus) {
    std::optional<Operation> negation = Start(unary, Form::kNegation, unary.getType());
    std::optional<Operand> value = ReadOperand(operand, operand.getType());
    if (!negation || !value) return std::nullopt;
    negation->symbol = "-";
    negation->left = *std::move(value);
    return negation;
  }
  // What is narrower than an int is stepped as an int, where nothing can go wrong.
  if (!unary.isIncrementDecrementOp() || operand.refersToBitField() ||
      context_.isPromotableIntegerType(operand.getType())) {
    return std::nullopt;
  }
  std::optional<Operation> update = StartUpdate(unary, operand, operand.getType());
  const std::optional<Scalar> integer = ScalarOf(context_.IntTy);
  if (!update || !integer) return std::nullopt;
  update->symbol = unary.isIncrementOp() ? "+" : "-";
  update->right = {.text = "1",
                   .type = update->type.kind == Scalar::Kind::kPointer ? *integer : update->type,
                   .is_constant = true,
                   .value = 1};
  update->is_step = true;
  update->is_postfix = unary.isPostfix();
  const auto* element = dyn_cast<clang::ArraySubscriptExpr>(operand.IgnoreParens());
  if (element != nullptr && element->getBase()->getType()->isPointerType()) {
    update->target.front().insert(0, kUnchecked);
  }
  return update;
}

std::optional<Operation> OperationReader::StartUpdate(const Expr& node, const Expr& target,
                                                      QualType type) {
  std::optional<Operation> update = Start(node, Form::kUpdate, type);
  std::optional<Operand> operand = ReadOperand(target, type);
  if (!update || !operand || target.getType()->isAtomicType() ||
      !RecoverType(target, operand->type)) {
    return std::nullopt;
  }
  update->type = operand->type;
  update->left = *std::move(operand);
  update->target = {CanCopy(target) ? source_.CodeOf(target) : ""};
  return !update->target.front().empty() || WriteTarget(target, *update) ? update : std::nullopt;
}

// Taking the target's address instead would fail for a bit-field or a packed member, and would
// lose the check of an index that is one past the end.
bool OperationReader::WriteTarget(const Expr& lvalue, Operation& update) {
  const auto write = [&](absl::string_view code) {
    absl::StrAppend(&update.target.back(), code);
    return true;
  };
  const auto hold = [&](const Expr& part) {
    std::optional<Operand> operand = ReadHeld(part);
    if (!operand) return false;
    update.held.push_back(*std::move(operand));
    update.target.emplace_back();
    return true;
  };
  const auto base = [&](const Expr& pointer) {
    const Expr* array = DecayedArray(pointer);
    return array != nullptr ? WriteTarget(*array, update) : hold(pointer);
  };
  const Expr& node = *lvalue.IgnoreParens();
  if (llvm::isa<clang::DeclRefExpr>(node)) return write(source_.CodeOf(node));
  if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
    const bool has_base = member->isArrow() ? base(*member->getBase()) && write("[0]")
                                            : WriteTarget(*member->getBase(), update);
    const std::string name = member->getMemberDecl()->getName().str();
    return has_base && (name.empty() || write("." + name));
  }
  if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
    return base(*element->getBase()) && write("[") && hold(*element->getIdx()) && write("]");
  }
  const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
  return unary != nullptr && unary->getOpcode() == clang::UO_Deref && base(*unary->getSubExpr()) &&
         write("[0]");
}

}  // namespace seacoral
