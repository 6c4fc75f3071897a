#include "lib/c/program/ast/target_layout.h"

#include "lib/c/program/flag_kinds.h"
#include "lib/support/clang_versions.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::QualType;
using llvm::dyn_cast;
using Size = clang::UnaryExprOrTypeTraitExpr;

constexpr char kAllocators[] = "malloc calloc realloc";
constexpr char kByteCopiers[] = "*memcpy *memmove *memcmp";
constexpr char kByteSwappers[] = "hton[sl] ntoh[sl] *bswap* __uint*_identity";

// Of the pointer as it was written, before it became a `void *`.
QualType PointeeOf(const Expr& pointer) {
  const QualType type = pointer.IgnoreParenCasts()->getType();
  return type->isArrayType() ? type->getAsArrayTypeUnsafe()->getElementType()
                             : type->getPointeeType();
}

}  // namespace

bool TargetLayout::Differs(QualType type) const {
  if (type.isNull() || type->isVoidType() || type->isFunctionType()) return false;
  if (const auto* array = type->getAsArrayTypeUnsafe()) return Differs(array->getElementType());
  if (const clang::RecordDecl* record = type->getAsRecordDecl()) {
    return llvm::any_of(record->fields(), [&](const clang::FieldDecl* field) {
      return Differs(field->getType()) || (field->isBitField() && machine_.has_other_bit_fields) ||
             (!machine_.is_reproduced() && !field->getType()->isIncompleteType() &&
              context_.getTypeAlign(field->getType()) > machine_.most_alignment);
    });
  }
  if (type->isIncompleteType()) return false;
  const uint64_t bits = context_.getTypeSize(type);
  if (type->isPointerType()) return bits != machine_.pointer_bits;
  if (machine_.is_reproduced()) return false;
  if (type->isIntegerType()) return integers_.OnTarget(type) != integers_.OnHost(type);
  return bits > 32 && bits != machine_.double_bits;
}

bool TargetLayout::ShowsOtherBytes(QualType one, QualType other) const {
  if (one.isNull() || other.isNull() || context_.hasSameUnqualifiedType(one, other)) return false;
  const auto is_bytes = [](QualType type) { return type->isCharType() || type->isVoidType(); };
  if (machine_.is_big_endian) return !is_bytes(one) || !is_bytes(other);
  return !one->isVoidType() && !other->isVoidType() && (Differs(one) || Differs(other));
}

TargetLayout::Use TargetLayout::UseByCast(const clang::CastExpr& cast) const {
  const Expr& operand = *cast.getSubExpr();
  if (cast.getCastKind() == clang::CK_PointerToIntegral) {
    // This is how offsetof is written by hand.
    const auto* address = dyn_cast<clang::UnaryOperator>(operand.IgnoreParenCasts());
    const auto* member = address != nullptr
                             ? dyn_cast<clang::MemberExpr>(address->getSubExpr()->IgnoreParens())
                             : nullptr;
    const bool is_constant = cast.isEvaluatable(context_);
    if (member != nullptr && is_constant && Differs(member->getBase()->getType()->getPointeeType()))
      return Use::kInResults;
    return machine_.is_reproduced() && (is_constant || !Differs(operand.getType())) ? Use::kNone
                                                                                    : Use::kInPaths;
  }
  const bool reinterprets = cast.getCastKind() == clang::CK_BitCast &&
                            cast.getType()->isPointerType() &&
                            ShowsOtherBytes(PointeeOf(operand), cast.getType()->getPointeeType());
  return reinterprets ? Use::kInResults : Use::kNone;
}

void TargetLayout::ExcuseSizes(const Expr& size) {
  const Expr* node = size.IgnoreParenCasts();
  excused_.insert(node);
  const auto* product = dyn_cast<clang::BinaryOperator>(node);
  if (product == nullptr || product->getOpcode() != clang::BO_Mul) return;
  ExcuseSizes(*product->getLHS());
  ExcuseSizes(*product->getRHS());
}

TargetLayout::Use TargetLayout::UseByCall(const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  const std::string name = callee != nullptr ? callee->getName().str() : "";
  if (machine_.is_big_endian && MatchesAny(kByteSwappers, name)) return Use::kInResults;
  const bool copies = MatchesAny(kByteCopiers, name) && call.getNumArgs() == 3;
  if (copies && ShowsOtherBytes(PointeeOf(*call.getArg(0)), PointeeOf(*call.getArg(1)))) {
    return Use::kInResults;
  }
  if (copies || MatchesAny(kAllocators, name) || MatchesAny("*memset", name)) {
    for (const Expr* argument : call.arguments()) ExcuseSizes(*argument);
  }
  return Use::kNone;
}

TargetLayout::Use TargetLayout::UseBy(const Expr& node) {
  if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) return UseByCast(*cast);
  if (const auto* call = dyn_cast<clang::CallExpr>(&node)) return UseByCall(*call);
  bool differs = false;
  if (const auto* size = dyn_cast<Size>(&node)) {
    differs = (size->getKind() != clang::UETT_SizeOf && !machine_.is_reproduced()) ||
              (!excused_.contains(size) && Differs(size->getTypeOfArgument()));
  } else if (const auto* offset = dyn_cast<clang::OffsetOfExpr>(&node)) {
    differs = Differs(offset->getTypeSourceInfo()->getType());
  } else if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
    const auto* record = llvm::cast<clang::RecordDecl>(member->getMemberDecl()->getDeclContext());
    if (!record->isUnion()) return Use::kNone;
    if (machine_.is_big_endian) return Use::kInResults;
    if (!Differs(TypeOfRecord(*record))) return Use::kNone;
    // A union with an array is there to show the bytes of its other members.
    const auto is_array = [](const clang::FieldDecl* field) {
      return field->getType()->isArrayType();
    };
    return llvm::any_of(record->fields(), is_array) ? Use::kInResults : Use::kInPaths;
  } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
             binary != nullptr && binary->getOpcode() == clang::BO_Div) {
    const auto* whole = dyn_cast<Size>(binary->getLHS()->IgnoreParenImpCasts());
    const auto* part = dyn_cast<Size>(binary->getRHS()->IgnoreParenImpCasts());
    const auto* array =
        whole != nullptr ? whole->getTypeOfArgument()->getAsArrayTypeUnsafe() : nullptr;
    if (array != nullptr && part != nullptr &&
        context_.hasSameUnqualifiedType(array->getElementType(), part->getTypeOfArgument())) {
      excused_.insert({whole, part});
    }
  }
  return differs ? Use::kInResults : Use::kNone;
}

}  // namespace seacoral
