#include "lib/c/program/ast/guard.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/ast/types.h"
#include "lib/support/clang_versions.h"
#include "llvm/ADT/StringExtras.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::QualType;
using llvm::dyn_cast;

// Indexes and element sizes stay below this, so that no offset that a guard computes can overflow.
constexpr int64_t kFarthest = int64_t{1} << 30;

// For each signed operator, when $0 OP $1 lies between $2 and $3.
constexpr char kSumFits[] = "($1 > 0 ? $0 <= $3 - $1 : $0 >= $2 - $1)";
constexpr char kDifferenceFits[] = "($1 < 0 ? $0 <= $3 + $1 : $0 >= $2 + $1)";
constexpr char kProductFits[] =
    "($0 == 0 || $1 == 0 || ($0 > 0 ? ($1 > 0 ? $0 <= $3 / $1 : $1 >= $2 / $0)"
    " : ($1 > 0 ? $0 >= $2 / $1 : $1 >= $3 / $0)))";
constexpr char kQuotientFits[] = "($0 != $2 || $1 != -1)";

// Where an lvalue is: `offset` bytes past the variable or pointer that the access starts from.
struct Location {
  std::string base;  // Empty for a register variable.
  std::string offset = "0";
  int64_t alignment = 1;   // Of `base`.
  bool may_stray = false;  // Only the back end can tell whether it is inside an object.
  bool may_be_unset = false;
};

// Each method adds the checks that its expression needs, after those of the operands, whose values
// a check may therefore use. It returns false or nothing if no checks would do.
class GuardWriter {
 public:
  GuardWriter(const std::vector<Span>& jumps, const Source& source)
      : jumps_(jumps), source_(source), context_(source.context()) {}

  std::optional<std::string> Write(const Expr& expression) && {
    if (!Value(expression)) return std::nullopt;
    return checks_.empty() ? "1" : absl::StrJoin(checks_, " && ");
  }

 private:
  template <typename... Arguments>
  void Require(absl::string_view format, const Arguments&... arguments) {
    std::string check = absl::Substitute(format, arguments...);
    if (!llvm::is_contained(checks_, check)) checks_.push_back(std::move(check));
  }

  std::string Code(const Expr& expression) const {
    return absl::StrCat("(", source_.CodeOf(expression), ")");
  }

  // With the conversions that the tokens leave implicit.
  std::string Converted(const Expr& operand) const {
    return absl::StrCat("((", ArithmeticName(operand.getType(), context_), ")", Code(operand), ")");
  }

  unsigned Width(const Expr& integer) const { return context_.getIntWidth(integer.getType()); }
  int64_t SizeOf(QualType type) const { return context_.getTypeSizeInChars(type).getQuantity(); }

  std::string Greatest(const Expr& signed_integer) const {
    return absl::StrCat(llvm::maxIntN(Width(signed_integer)), "LL");
  }

  std::string Least(const Expr& signed_integer) const {
    return absl::StrCat("(-", Greatest(signed_integer), " - 1)");
  }

  bool Value(const Expr& expression) {
    const Expr& node = *expression.IgnoreParens();
    const QualType type = node.getType();
    if (!type->isIntegerType() && !type->isRealFloatingType() && !type->isPointerType() &&
        !type->isNullPtrType()) {
      return false;
    }
    if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) return Cast(*cast);
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) return Unary(*unary);
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) return Binary(*binary);
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&node)) {
      return Choice(*choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr());
    }
    // What is left is harmless if it is a constant: a literal, an enumerator, a size, INFINITY.
    return node.isPRValue() && !node.HasSideEffects(context_) && node.isEvaluatable(context_) &&
           !llvm::isa<clang::StmtExpr, clang::BinaryConditionalOperator>(node);
  }

  bool Cast(const clang::CastExpr& cast) {
    const Expr& operand = *cast.getSubExpr();
    if (llvm::isa<clang::ExplicitCastExpr>(cast) && cast.getType()->isVariablyModifiedType()) {
      return false;
    }
    switch (cast.getCastKind()) {
      case clang::CK_LValueToRValue:
        return Read(*operand.IgnoreParens());
      case clang::CK_ArrayToPointerDecay:
      case clang::CK_FunctionToPointerDecay:
        return Address(operand);
      case clang::CK_FloatingToIntegral:
        return Truncation(cast);
      default:
        return Value(operand);
    }
  }

  bool Truncation(const clang::CastExpr& cast) {
    if (!Value(*cast.getSubExpr())) return false;
    const bool is_signed = cast.getType()->isSignedIntegerOrEnumerationType();
    const unsigned bits = Width(cast) - (is_signed ? 1 : 0);
    const std::string limit = llvm::toString(llvm::APInt::getOneBitSet(bits + 1, bits), 10, false);
    Require(is_signed ? "$0 >= -$1.0 && $0 < $1.0" : "$0 > -1.0 && $0 < $1.0",
            Code(*cast.getSubExpr()), limit);
    return true;
  }

  bool Unary(const clang::UnaryOperator& unary) {
    const Expr& operand = *unary.getSubExpr();
    if (unary.getOpcode() == clang::UO_AddrOf) return Address(operand);
    if (!unary.isArithmeticOp() || !Value(operand)) return false;
    if (unary.getOpcode() != clang::UO_Minus || !unary.getType()->isSignedIntegerType())
      return true;
    if (Width(unary) > 64) return false;
    Require("$0 != $1", Converted(operand), Least(unary));
    return true;
  }

  // Either arm may be null, for an operand that is skipped.
  bool Choice(const Expr& condition, const Expr* if_true, const Expr* if_false) {
    const auto guard_of = [&](const Expr* arm) {
      return arm != nullptr ? GuardWriter(jumps_, source_).Write(*arm) : "1";
    };
    const std::optional<std::string> first = guard_of(if_true);
    const std::optional<std::string> second = guard_of(if_false);
    if (!first || !second || !Value(condition)) return false;
    if (first != "1" || second != "1") Require("($0 ? $1 : $2)", Code(condition), *first, *second);
    return true;
  }

  bool Binary(const clang::BinaryOperator& binary) {
    const Expr& left = *binary.getLHS();
    const Expr& right = *binary.getRHS();
    if (binary.getOpcode() == clang::BO_LAnd) return Choice(left, &right, nullptr);
    if (binary.getOpcode() == clang::BO_LOr) return Choice(left, nullptr, &right);
    if (binary.isAssignmentOp() || !Value(left) || !Value(right)) return false;
    if (binary.isShiftOp()) return Shift(binary);
    if (!binary.isAdditiveOp() && !binary.isMultiplicativeOp()) return true;
    if (binary.getType()->isPointerType()) return PointerStep(binary);
    return !left.getType()->isIntegerType() || Arithmetic(binary);
  }

  bool Arithmetic(const clang::BinaryOperator& binary) {
    const clang::BinaryOperatorKind kind = binary.getOpcode();
    const std::string right = Converted(*binary.getRHS());
    if (kind == clang::BO_Div || kind == clang::BO_Rem) Require("$0 != 0", right);
    if (!binary.getType()->isSignedIntegerType()) return true;
    if (Width(binary) > 64) return false;
    const char* fits = kQuotientFits;
    if (kind == clang::BO_Add) fits = kSumFits;
    if (kind == clang::BO_Sub) fits = kDifferenceFits;
    if (kind == clang::BO_Mul) fits = kProductFits;
    Require(fits, Converted(*binary.getLHS()), right, Least(binary), Greatest(binary));
    return true;
  }

  bool Shift(const clang::BinaryOperator& shift) {
    const std::string count = Converted(*shift.getRHS());
    Require("$0 >= 0 && $0 < $1", count, Width(shift));
    if (shift.getOpcode() == clang::BO_Shr || !shift.getType()->isSignedIntegerType()) return true;
    if (Width(shift) > 64) return false;
    Require("$0 >= 0 && $0 <= ($1 >> $2)", Converted(*shift.getLHS()), Greatest(shift), count);
    return true;
  }

  bool PointerStep(const clang::BinaryOperator& step) {
    const bool pointer_first = step.getLHS()->getType()->isPointerType();
    const Expr& pointer = pointer_first ? *step.getLHS() : *step.getRHS();
    const Expr& index = pointer_first ? *step.getRHS() : *step.getLHS();
    const std::optional<int64_t> size = ElementSize(pointer.getType()->getPointeeType());
    if (!size) return false;
    const std::string distance =
        absl::StrCat(step.getOpcode() == clang::BO_Sub ? "-" : "", NearIndex(index));
    const Expr* array = DecayedArray(pointer);
    if (array == nullptr || !RequireInBounds(*array, distance, /*may_be_end=*/true) ||
        !llvm::isa<clang::DeclRefExpr, clang::StringLiteral>(array->IgnoreParens())) {
      Require("SC_WITHIN((const void *)$0, $1, $2)", Code(pointer), distance, *size);
    }
    return true;
  }

  std::optional<int64_t> ElementSize(QualType type) const {
    if (type->isVoidType()) return 1;
    if (type->isFunctionType() || type->isIncompleteType() || !type->isConstantSizeType() ||
        SizeOf(type) >= kFarthest) {
      return std::nullopt;
    }
    return SizeOf(type);
  }

  // The index as a long.
  std::string NearIndex(const Expr& index) {
    Require("$0 < $1 && ($0 >= 0 || $0 > -$1)", Code(index), kFarthest);
    return absl::StrCat("(long)", Code(index));
  }

  // Returns whether the array's type has a length to check the index against.
  bool RequireInBounds(const Expr& array, const std::string& index, bool may_be_end) {
    Require("$0 >= 0", index);
    const clang::ConstantArrayType* sized = context_.getAsConstantArrayType(array.getType());
    const char* relation = may_be_end ? "<=" : "<";
    if (array.getType()->isVariableArrayType()) {
      Require("$0 $1 (long)(sizeof $2 / sizeof *$2)", index, relation, Code(array));
      return true;
    }
    // A last member of length 0 or 1 is the old way to write a flexible one.
    if (sized == nullptr ||
        array.isFlexibleArrayMemberLike(
            context_, clang::LangOptions::StrictFlexArraysLevelKind::OneZeroOrIncomplete)) {
      return false;
    }
    Require("$0 $1 $2", index, relation, sized->getZExtSize());
    return true;
  }

  bool Address(const Expr& lvalue) {
    if (lvalue.getType()->isFunctionType()) {
      return llvm::isa<clang::DeclRefExpr>(lvalue.IgnoreParens());
    }
    const std::optional<Location> location = Locate(lvalue, /*may_be_end=*/true);
    if (!location) return false;
    if (location->may_stray) {
      Require("SC_WITHIN($0, $1, 1) && (unsigned long)$0 % $2 == 0", location->base,
              location->offset, location->alignment);
    }
    return true;
  }

  bool Read(const Expr& lvalue) {
    if (lvalue.getType().isVolatileQualified() || lvalue.getType()->isAtomicType()) return false;
    const std::optional<Location> location = Locate(lvalue, /*may_be_end=*/false);
    if (!location) return false;
    const clang::FieldDecl* bit_field = lvalue.getSourceBitField();
    const bool is_in_doubt = location->may_stray || location->may_be_unset;
    // Through a union or a cast, a _Bool may hold neither 0 nor 1.
    const bool may_be_invalid = lvalue.getType()->isBooleanType() && bit_field == nullptr &&
                                !llvm::isa<clang::DeclRefExpr>(lvalue);
    if (location->base.empty()) return !is_in_doubt && !may_be_invalid;
    if (is_in_doubt && bit_field != nullptr) {
      RequireSettled(*bit_field, *location);
    } else if (is_in_doubt) {
      Require("SC_READABLE($0, $1, $2, $3)", location->base, location->offset,
              SizeOf(lvalue.getType()), location->alignment);
    }
    if (may_be_invalid) {
      Require("((const unsigned char *)$0)[$1] <= 1", location->base, location->offset);
    }
    return true;
  }

  // `record` is where the field's struct is.
  void RequireSettled(const clang::FieldDecl& field, const Location& record) {
    const uint64_t first_bit = context_.getFieldOffset(&field);
    const uint64_t size = llvm::divideCeil(first_bit % 8 + BitWidthOf(field), 8);
    Require("SC_SETTLED($0, $1 + $2, $3, $4)", record.base, record.offset, first_bit / 8, size,
            record.alignment);
    // The compiler may load the field's neighbours with it.
    if (record.may_stray) {
      Require("SC_WITHIN($0, $1 + $2, 1)", record.base, record.offset,
              SizeOf(TypeOfRecord(*field.getParent())));
    }
  }

  // For a bit-field, the location of its struct.
  std::optional<Location> Locate(const Expr& lvalue, bool may_be_end) {
    const Expr& node = *lvalue.IgnoreParens();
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&node)) return LocateVariable(*name);
    if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) return LocateMember(*member);
    if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
      return LocateElement(*element, may_be_end);
    }
    if (llvm::isa<clang::StringLiteral>(node)) return Location{"(const void *)" + Code(node)};
    const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
    if (unary == nullptr || unary->getOpcode() != clang::UO_Deref) return std::nullopt;
    return LocatePointee(*unary->getSubExpr());
  }

  std::optional<Location> LocateVariable(const clang::DeclRefExpr& name) const {
    const auto* variable = dyn_cast<clang::VarDecl>(name.getDecl());
    if (variable == nullptr || variable->isWeak()) return std::nullopt;
    Location location;
    if (variable->getStorageClass() != clang::SC_Register) {
      location.base = "(const void *)&" + Code(name);
    }
    if (!variable->isLocalVarDecl() || !variable->hasLocalStorage()) return location;
    const Expr* initializer = variable->getInit();
    if (MayBeJumpedOver(*variable, source_.SpanOf(name).first)) return std::nullopt;
    // A struct that is copied from another may be as unset as that one.
    location.may_be_unset =
        initializer == nullptr || source_.SpanOf(name).first <= source_.SpanOf(*initializer).last ||
        (variable->getType()->isRecordType() && !llvm::isa<clang::InitListExpr>(initializer));
    return location;
  }

  // A variable that a jump passes over has neither its initializer nor the pattern for "unset".
  bool MayBeJumpedOver(const clang::VarDecl& variable, uint32_t use) const {
    const uint32_t declared = source_.IndexOf(variable.getLocation());
    return std::ranges::any_of(jumps_, [&](Span jump) {
      return jump.first < declared && declared < jump.last && jump.last < use;
    });
  }

  std::optional<Location> LocatePointee(const Expr& pointer) {
    const QualType type = pointer.getType()->getPointeeType();
    if (type.isNull() || type->isIncompleteType() || !Value(pointer)) return std::nullopt;
    return Location{.base = "(const void *)" + Code(pointer),
                    .alignment = context_.getTypeAlignInChars(type).getQuantity(),
                    .may_stray = true};
  }

  std::optional<Location> LocateMember(const clang::MemberExpr& member) {
    const auto* field = dyn_cast<clang::FieldDecl>(member.getMemberDecl());
    if (field == nullptr || field->getType()->isCountAttributedType()) return std::nullopt;
    std::optional<Location> location = member.isArrow()
                                           ? LocatePointee(*member.getBase())
                                           : Locate(*member.getBase(), /*may_be_end=*/false);
    if (location && !field->isBitField()) {
      absl::StrAppend(&location->offset, " + ", context_.getFieldOffset(field) / 8);
    }
    return location;
  }

  std::optional<Location> LocateElement(const clang::ArraySubscriptExpr& element, bool may_be_end) {
    const Expr* array = DecayedArray(*element.getBase());
    std::optional<Location> location =
        array != nullptr ? Locate(*array, /*may_be_end=*/false) : LocatePointee(*element.getBase());
    const std::optional<int64_t> size = ElementSize(element.getType());
    if (!location || location->base.empty() || !size || !Value(*element.getIdx())) {
      return std::nullopt;
    }
    const std::string index = NearIndex(*element.getIdx());
    if (array != nullptr && !RequireInBounds(*array, index, may_be_end)) location->may_stray = true;
    absl::StrAppend(&location->offset, " + ", index, " * ", *size);
    return location;
  }

  const std::vector<Span>& jumps_;
  const Source& source_;
  clang::ASTContext& context_;
  std::vector<std::string> checks_;
};

}  // namespace

std::optional<std::string> WriteGuard(const Expr& expression, const std::vector<Span>& jumps,
                                      const Source& source) {
  if (source.HasBrace(source.SpanOf(expression))) return std::nullopt;
  return GuardWriter(jumps, source).Write(expression);
}

const Expr* DecayedArray(const Expr& pointer) {
  const auto* cast = dyn_cast<clang::ImplicitCastExpr>(pointer.IgnoreParens());
  return cast != nullptr && cast->getCastKind() == clang::CK_ArrayToPointerDecay
             ? cast->getSubExpr()
             : nullptr;
}

}  // namespace seacoral
