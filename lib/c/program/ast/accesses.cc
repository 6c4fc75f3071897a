// Finds the indexes and dereferences of a function, and which bytes each of them touches.

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/details.h"
#include "lib/c/program/ast/guard.h"
#include "lib/support/clang_versions.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::QualType;
using llvm::dyn_cast;

enum class Use : uint8_t { kAddress, kRead, kWrite };

// The part of an lvalue that the whole expression around it uses.
struct Extent {
  Use use = Use::kRead;
  int64_t offset = 0;
  std::optional<int64_t> size;
  bool is_outermost = false;
};

// The addition, `++` or the like that computes a pointer, or null.
const Expr* StepOf(const Expr& pointer) {
  const auto* unary = dyn_cast<clang::UnaryOperator>(&pointer);
  const auto* binary = dyn_cast<clang::BinaryOperator>(&pointer);
  const bool steps = binary != nullptr ? binary->isAdditiveOp() || binary->isCompoundAssignmentOp()
                                       : unary != nullptr && unary->isIncrementDecrementOp();
  return steps && pointer.getType()->isPointerType() ? &pointer : nullptr;
}

class AccessReader {
 public:
  AccessReader(OperationReader& reader, Details& details)
      : reader_(reader), source_(reader.source()), context_(source_.context()), details_(details) {}

  void Note(const Expr& node) {
    if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) {
      const Expr& operand = *cast->getSubExpr();
      if (cast->getCastKind() == clang::CK_LValueToRValue) NoteUse(operand, Use::kRead);
      if (DecayedArray(node) != nullptr && !indexed_.contains(&operand)) {
        NoteUse(operand, Use::kAddress);
      }
    } else if (const Expr* written = WrittenBy(node)) {
      NoteUse(*written, Use::kWrite);
    } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
      if (unary->getOpcode() == clang::UO_AddrOf) NoteUse(*unary->getSubExpr(), Use::kAddress);
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      if (call->getDirectCallee() == nullptr) NoteCall(*call);
    }
  }

 private:
  bool IsLabelled(const Expr& node) const {
    const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&node);
    return reader_.decisions().IsLabelled(element != nullptr ? element->getRBracketLoc()
                                                             : node.getExprLoc());
  }

  Extent Whole(QualType type, Use use) const {
    if (use == Use::kAddress || type->isIncompleteType()) return {use, 0, 0};
    if (!type->isConstantSizeType()) return {use};
    return {use, 0, context_.getTypeSizeInChars(type).getQuantity()};
  }

  void NoteUse(const Expr& lvalue, Use use) {
    Extent extent = Whole(lvalue.getType(), use);
    extent.is_outermost = true;
    NotePart(lvalue, extent);
  }

  void NotePart(const Expr& lvalue, const Extent& extent) {
    const Expr& node = *lvalue.IgnoreParens();
    const bool is_only_arithmetic = extent.use == Use::kAddress && extent.is_outermost;
    if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
      NoteMember(*member, extent);
    } else if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
      const Expr& base = *element->getBase();
      if (base.getType()->isVectorType()) return NotePart(base, Whole(base.getType(), extent.use));
      if (!NoteSubscript(node, base, element->getIdx(), extent) && !is_only_arithmetic) {
        AddAccess(node, base.getType(), extent, [&] { return reader_.ReadOperator(node); });
      }
    } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
      const Expr& operand = *unary->getSubExpr();
      if (unary->getOpcode() != clang::UO_Deref) {
        NotePart(operand, Whole(operand.getType(), extent.use));
      } else if (!is_only_arithmetic) {
        NotePointee(node, operand, extent);
      }
    }
  }

  void NoteMember(const clang::MemberExpr& member, const Extent& extent) {
    const auto* field = dyn_cast<clang::FieldDecl>(member.getMemberDecl());
    if (field == nullptr) return;
    // The compiler may load a bit-field's neighbours with it.
    const Extent outer =
        field->isBitField()
            ? Whole(TypeOfRecord(*field->getParent()), extent.use)
            : Extent{extent.use,
                     extent.offset + static_cast<int64_t>(context_.getFieldOffset(field) / 8),
                     extent.size};
    if (member.isArrow()) return NotePointee(member, *member.getBase(), outer);
    NotePart(*member.getBase(), outer);
  }

  // A null `index` is 0. Returns whether `base` is an array whose length the sanitizers know.
  bool NoteSubscript(const Expr& node, const Expr& base, const Expr* index, const Extent& extent) {
    const Expr* array = DecayedArray(base);
    if (array == nullptr || !HasLength(*array)) return false;
    indexed_.insert(array);
    NotePart(*array, Whole(array->getType(), extent.use));
    if (index == nullptr || !IsLabelled(node)) return true;
    std::optional<Operation> value = reader_.ReadValue(*index);
    if (!value) return true;
    const int spare = extent.use == Use::kAddress && extent.is_outermost ? 1 : 0;
    std::string limit;
    if (const auto* sized = context_.getAsConstantArrayType(array->getType())) {
      const uint64_t end = sized->getZExtSize() + spare;
      if (static_cast<uint64_t>(value->left.value.value_or(-1)) < end) return true;
      limit = absl::StrCat(end, "UL");
    } else if (reader_.CanCopy(*array)) {
      limit = absl::Substitute("(sizeof($0) / sizeof *($0) + $1)", source_.CodeOf(*array), spare);
    } else {
      return true;
    }
    details_.subscripts.push_back({*std::move(value), source_.PlaceOf(node.getExprLoc()),
                                   reader_.TextOf(node), std::move(limit)});
    return true;
  }

  bool HasLength(const Expr& array) const {
    return !array.getType()->isIncompleteArrayType() &&
           !array.isFlexibleArrayMemberLike(context_,
                                            context_.getLangOpts().getStrictFlexArraysLevel());
  }

  // A step from a null pointer faults before the access does, so the two count as one operation.
  void NotePointee(const Expr& node, const Expr& pointer, const Extent& extent) {
    if (NoteSubscript(node, pointer, nullptr, extent)) return;
    const Expr* bare = pointer.IgnoreParens();
    const Expr* step = StepOf(extent.size ? *pointer.IgnoreParenCasts() : *bare);
    if (const auto* sum = llvm::dyn_cast_or_null<clang::BinaryOperator>(step)) {
      const bool is_pointer_first = sum->getLHS()->getType()->isPointerType();
      const Expr& base = is_pointer_first ? *sum->getLHS() : *sum->getRHS();
      if (sum == bare && sum->getOpcode() == clang::BO_Add &&
          NoteSubscript(node, base, is_pointer_first ? sum->getRHS() : sum->getLHS(), extent)) {
        return;
      }
      if (DecayedArray(base) != nullptr) step = nullptr;
    }
    AddAccess(node, pointer.getType(), extent, [&]() -> std::optional<Operation> {
      // The hand-written offsetof must stay a constant.
      if (extent.use == Use::kAddress && reader_.IsConstant(pointer)) return std::nullopt;
      std::optional<Operation> stepped =
          step != nullptr ? reader_.ReadOperator(*step) : std::nullopt;
      return stepped ? stepped : reader_.ReadValue(pointer);
    });
  }

  void AddAccess(const Expr& node, QualType pointer, const Extent& extent,
                 llvm::function_ref<std::optional<Operation>()> read) {
    const QualType pointee = pointer->getPointeeType();
    if (pointee.isNull() || pointee->isIncompleteType() || !IsLabelled(node)) return;
    std::optional<Operation> operation = read();
    if (!operation) return;
    details_.dereferences.push_back(
        {.pointer = *std::move(operation),
         .token = source_.IndexOf(node.getExprLoc()),
         .place = source_.PlaceOf(node.getExprLoc()),
         .text = reader_.TextOf(node),
         .offset = extent.offset,
         .size = extent.size,
         .alignment = context_.getTypeAlignInChars(pointee).getQuantity(),
         .writes = extent.use == Use::kWrite});
  }

  void NoteCall(const clang::CallExpr& call) {
    const Expr* callee = call.getCallee()->IgnoreParenImpCasts();
    while (callee->getType()->isFunctionType() && llvm::isa<clang::UnaryOperator>(callee)) {
      callee = llvm::cast<clang::UnaryOperator>(callee)->getSubExpr()->IgnoreParenImpCasts();
    }
    if (!reader_.decisions().IsLabelled(call.getRParenLoc())) return;
    std::optional<Operation> pointer = reader_.ReadValue(*callee);
    if (!pointer) return;
    details_.dereferences.push_back({.pointer = *std::move(pointer),
                                     .token = source_.IndexOf(call.getExprLoc()),
                                     .place = source_.PlaceOf(call.getExprLoc()),
                                     .text = reader_.TextOf(*callee),
                                     .is_call = true});
  }

  OperationReader& reader_;
  const Source& source_;
  clang::ASTContext& context_;
  Details& details_;
  // The arrays whose use has already been noted, as part of the use of one of their elements.
  llvm::SmallPtrSet<const Expr*, 16> indexed_;
};

}  // namespace

void ReadAccesses(const Visited& visited, OperationReader& reader, Details& details) {
  AccessReader accesses(reader, details);
  for (const Visited::Node& visit : visited.nodes) {
    if (const auto* expression = dyn_cast<Expr>(visit.node)) accesses.Note(*expression);
  }
}

}  // namespace seacoral
