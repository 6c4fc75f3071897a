// Finds what a function does with pointers, from which the shapes of its inputs are guessed.

#include <array>
#include <set>

#include "absl/strings/str_split.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/declarations.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using Kind = PointerFact::Kind;

constexpr uint64_t kVaries = PointerFact::kVaries;
constexpr uint64_t kFarthestIndex = 1 << 16;

// A letter for each argument: s string, d where a string is put, r read and w written for n bytes,
// t a string of which n characters count, f freed.
constexpr auto kLibrary = std::to_array<std::pair<const char*, const char*>>({
    {"s",
     "strlen strchr strrchr strchrnul strdup atoi atol atoll atof strtol strtoul strtoll strtoull "
     "strtoimax strtoumax strtod strtof strtold puts fputs perror printf"},
    {"ss", "strcmp strcasecmp strcoll strstr strcasestr strspn strcspn strpbrk strtok strtok_r"},
    {"ss", "sscanf"},
    {"ds", "strcpy stpcpy strcat strncat sprintf vsprintf"},
    {"ttn", "strncmp strncasecmp"},
    {"tn", "strnlen strndup"},
    {"wsn", "strncpy strlcpy strlcat"},
    {"wns", "snprintf vsnprintf"},
    {"wrn", "memcpy memmove mempcpy"},
    {"rrn", "memcmp"},
    {"w-n", "memset"},
    {"r-n", "memchr memrchr"},
    {"wn", "bzero explicit_bzero fgets qsort"},
    {"-wn", "read recv"},
    {"-rn", "write send"},
    {"w-n", "fread"},
    {"r-n", "fwrite"},
    {"f", "free realloc"},
});

llvm::StringRef LettersOf(llvm::StringRef name) {
  name.consume_front("__builtin_");
  for (const auto& [letters, names] : kLibrary) {
    for (const absl::string_view known : absl::StrSplit(names, ' ')) {
      if (name == llvm::StringRef(known.data(), known.size())) return letters;
    }
  }
  return "";
}

uint64_t Sum(uint64_t a, uint64_t b) {
  return a > kFarthestIndex || b > kFarthestIndex ? kVaries : a + b;
}

bool HasOnlyRegisters(clang::QualType type) {
  const clang::RecordDecl* record = type->getAsRecordDecl();
  const auto is_register = [](const clang::FieldDecl* field) {
    const clang::QualType own = field->getASTContext().getBaseElementType(field->getType());
    return own.isVolatileQualified() || field->getName().contains_insensitive("reserved") ||
           HasOnlyRegisters(own);
  };
  return record != nullptr && !record->field_empty() &&
         (type.isVolatileQualified() || llvm::all_of(record->fields(), is_register));
}

// A value that is a cell's, plus some bytes.
struct Origin {
  std::string cell;
  uint64_t offset = 0;
};
using Origins = std::vector<Origin>;

class FactReader {
 public:
  FactReader(const clang::FunctionDecl& function, TypeTable& types)
      : function_(function), context_(function.getASTContext()), types_(types) {}

  std::vector<PointerFact> Read() && {
    Scan(function_.getBody(), /*is_used=*/false);
    // As in `while (n--) *p++ = 0;`.
    for (const std::string& pointer : walked_) {
      for (const std::string& count : counted_down_)
        facts_.insert({Kind::kSizedBy, pointer, count});
    }
    PairMembersSetTogether();
    return {facts_.begin(), facts_.end()};
  }

 private:
  // As an init function stores a buffer, and the size that is its next parameter.
  void PairMembersSetTogether() {
    const auto members_given = [&](unsigned index) {
      Origins members;
      for (const PointerFact& fact : facts_) {
        if (fact.kind == Kind::kFlows && fact.number == 0 && fact.other.starts_with('{') &&
            fact.cell == ParameterCell(CellOf(function_), index))
          members.push_back({fact.other});
      }
      return members;
    };
    for (unsigned i = 0; i + 1 < function_.getNumParams(); ++i) {
      const clang::ParmVarDecl& size = *function_.getParamDecl(i + 1);
      if (function_.getParamDecl(i)->getType()->isPointerType() && size.getType()->isIntegerType())
        Relate(Kind::kIsSetWith, members_given(i), members_given(i + 1));
    }
  }

  static std::string CellOf(const clang::NamedDecl& named) {
    return NamedCell(named.getName().str(), !named.isExternallyVisible());
  }

  std::string CellOf(const clang::VarDecl& variable) const {
    if (const auto* parameter = dyn_cast<clang::ParmVarDecl>(&variable)) {
      return ParameterCell(CellOf(function_), parameter->getFunctionScopeIndex());
    }
    if (variable.hasLinkage()) return CellOf(static_cast<const clang::NamedDecl&>(variable));
    return ResultCell(CellOf(function_)) + variable.getName().str();
  }

  std::string CellOf(const clang::FieldDecl& field) const {
    const clang::RecordDecl* record = field.getParent();
    while (record->isAnonymousStructOrUnion() && record->getParent()->isRecord()) {
      record = llvm::cast<clang::RecordDecl>(record->getParent());
    }
    const std::vector<std::string> names = types_.NamesOf(*record);
    return FieldCell(names.empty() ? "" : names[0], field.getName().str());
  }

  uint64_t SizeOf(clang::QualType type) const {
    if (type->isVoidType()) return 1;
    if (type->isIncompleteType() || type->isFunctionType() || !type->isConstantSizeType()) return 0;
    return context_.getTypeSizeInChars(type).getQuantity();
  }

  uint64_t Times(const Expr& count, uint64_t each) const {
    clang::Expr::EvalResult result;
    if (!count.EvaluateAsInt(result, context_) || result.Val.getInt().isNegative()) return kVaries;
    return Sum(0, result.Val.getInt().getLimitedValue(kFarthestIndex + 1) * each);
  }

  Origins Moved(const Expr& pointer, const Expr& index) const {
    Origins origins = OriginsOf(pointer);
    const uint64_t step = Times(index, SizeOf(pointer.getType()->getPointeeType()));
    for (Origin& origin : origins) origin.offset = Sum(origin.offset, step);
    return origins;
  }

  // What holds the lvalue's bytes, if a pointer leads to them.
  Origins AddressOf(const Expr& lvalue) const {
    const Expr& node = *lvalue.IgnoreParens();
    if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
      if (!subscript->getBase()->getType()->isPointerType()) return {};
      return Moved(*subscript->getBase(), *subscript->getIdx());
    }
    const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
    if (unary != nullptr && unary->getOpcode() == clang::UO_Deref) {
      return OriginsOf(*unary->getSubExpr());
    }
    return {};
  }

  Origins OriginsOfBinary(const clang::BinaryOperator& binary) const {
    const Expr& left = *binary.getLHS();
    const Expr& right = *binary.getRHS();
    if (binary.isAssignmentOp()) return OriginsOf(left);
    if (binary.isCommaOp()) return OriginsOf(right);
    if (binary.getType()->isPointerType()) {
      const bool on_left = left.getType()->isPointerType();
      Origins origins = Moved(on_left ? left : right, on_left ? right : left);
      for (Origin& origin : origins) {
        if (binary.getOpcode() == clang::BO_Sub) origin.offset = kVaries;
      }
      return origins;
    }
    // An integer stays a count of the same things through these, or of larger ones.
    const clang::BinaryOperatorKind kind = binary.getOpcode();
    if (left.getType()->isPointerType() || !(binary.isAdditiveOp() || kind == clang::BO_Div ||
                                             kind == clang::BO_Shr || kind == clang::BO_And)) {
      return {};
    }
    Origins origins = OriginsOf(left);
    if (binary.isAdditiveOp()) llvm::append_range(origins, OriginsOf(right));
    return origins;
  }

  Origins OriginsOf(const Expr& expression) const {
    const Expr& node = *expression.IgnoreParenCasts();
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&node)) {
      const auto* variable = dyn_cast<clang::VarDecl>(name->getDecl());
      return variable != nullptr ? Origins{{CellOf(*variable)}} : Origins();
    }
    if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
      const auto* field = dyn_cast<clang::FieldDecl>(member->getMemberDecl());
      return field != nullptr ? Origins{{CellOf(*field)}} : Origins();
    }
    if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      const clang::FunctionDecl* callee = call->getDirectCallee();
      return callee != nullptr ? Origins{{ResultCell(CellOf(*callee))}} : Origins();
    }
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node))
      return OriginsOfBinary(*binary);
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&node)) {
      Origins origins = OriginsOf(*choice->getTrueExpr());
      llvm::append_range(origins, OriginsOf(*choice->getFalseExpr()));
      return origins;
    }
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
      if (unary->isIncrementDecrementOp()) return OriginsOf(*unary->getSubExpr());
      if (unary->getOpcode() == clang::UO_AddrOf) return AddressOf(*unary->getSubExpr());
    }
    Origins origins = AddressOf(node);
    for (Origin& origin : origins) origin = {ElementCell(origin.cell)};
    return origins;
  }

  void Add(Kind kind, const Origins& origins, uint64_t number = 0) {
    for (const Origin& origin : origins) facts_.insert({kind, origin.cell, "", number});
  }

  void Reach(const Origins& origins, uint64_t bytes) {
    for (const Origin& origin : origins) {
      // One object may be larger than any offset that is taken for a constant.
      Add(Kind::kReaches, {origin}, origin.offset == 0 ? bytes : Sum(origin.offset, bytes));
    }
  }

  void Relate(Kind kind, const Origins& firsts, const Origins& seconds) {
    for (const Origin& first : firsts) {
      for (const Origin& second : seconds) {
        facts_.insert({kind, first.cell, second.cell, kind == Kind::kFlows ? first.offset : 0});
      }
    }
  }

  void Flow(const Expr& value, const Origins& to) {
    if (!value.getType()->isPointerType() && !value.getType()->isIntegerType()) return;
    Relate(Kind::kFlows, OriginsOf(value), to);
    const Expr* object = value.IgnoreParenCasts();
    const auto* address = dyn_cast<clang::UnaryOperator>(object);
    if (address != nullptr && address->getOpcode() == clang::UO_AddrOf) {
      object = address->getSubExpr()->IgnoreParens();
      for (const Origin& holder : to) Flow(*object, {{ElementCell(holder.cell)}});
    } else if (!object->getType()->isArrayType()) {
      return;
    }
    const clang::VarDecl* variable = VariableNamedBy(*object);
    if (variable != nullptr && variable->isLocalVarDecl() && !variable->hasInit()) {
      Add(Kind::kIsUnset, to);
    }
  }

  void NoteIndex(const Expr& pointer, const Expr& index) {
    if (pointer.getType()->isPointerType()) {
      Relate(Kind::kIndexedBy, OriginsOf(pointer), OriginsOf(index));
    }
  }

  // `sign` is that of the number by which the pointer moves forward.
  void NoteOffset(const Expr& pointer, const Expr& index, int sign) {
    clang::Expr::EvalResult result;
    if (!pointer.getType()->isPointerType() || !index.getType()->isIntegerType()) return;
    if (index.EvaluateAsInt(result, context_)) {
      const llvm::APSInt& number = result.Val.getInt();
      if (sign > 0 ? !number.isNegative() : !number.isStrictlyPositive()) return;
    } else if (sign > 0 || !pointer.IgnoreParenCasts()->getType()->isVoidPointerType()) {
      // Code looks back from a cursor by any distance, but a cursor has a type.
      return;
    }
    Origins origins = OriginsOf(pointer);
    std::erase_if(origins, [](const Origin& origin) { return origin.offset != 0; });
    Add(Kind::kGoesBack, origins);
  }

  void NoteAddress(const Expr& pointer, const Expr& other) {
    clang::Expr::EvalResult result;
    if (!other.EvaluateAsRValue(result, context_) || !result.Val.isLValue() ||
        result.Val.getLValueBase() || result.Val.isNullPointer()) {
      return;
    }
    Add(Kind::kIsAt, OriginsOf(pointer), result.Val.getLValueOffset().getQuantity());
  }

  void NoteWrite(const Expr& lvalue) {
    const auto* member = dyn_cast<clang::MemberExpr>(lvalue.IgnoreParens());
    if (member != nullptr && !member->isArrow()) return NoteWrite(*member->getBase());
    Add(Kind::kWrites, member != nullptr ? OriginsOf(*member->getBase()) : AddressOf(lvalue));
  }

  void NoteStep(const Expr& lvalue, bool is_down) {
    const bool is_pointer = lvalue.getType()->isPointerType();
    if (is_pointer) Reach(OriginsOf(lvalue), kVaries);
    for (const Origin& origin : OriginsOf(lvalue)) {
      if (is_pointer || is_down) (is_pointer ? walked_ : counted_down_).insert(origin.cell);
    }
  }

  void NoteBinary(const clang::BinaryOperator& binary) {
    const Expr& left = *binary.getLHS();
    const Expr& right = *binary.getRHS();
    const clang::BinaryOperatorKind kind = binary.getOpcode();
    const bool of_pointers = left.getType()->isPointerType() && right.getType()->isPointerType();
    if (binary.isAssignmentOp()) NoteWrite(left);
    if (binary.isAdditiveOp()) NoteOffset(left, right, kind == clang::BO_Add ? 1 : -1);
    if (of_pointers && binary.isEqualityOp()) {
      NoteAddress(left, right);
      NoteAddress(right, left);
    }
    if (kind == clang::BO_Assign) {
      Flow(right, OriginsOf(left));
    } else if (kind == clang::BO_AddAssign || kind == clang::BO_SubAssign) {
      NoteStep(left, kind == clang::BO_SubAssign);
      NoteIndex(left, right);
    } else if (of_pointers && (binary.isComparisonOp() || kind == clang::BO_Sub)) {
      Relate(Kind::kIsOrdered, OriginsOf(left), OriginsOf(right));
    } else if (kind == clang::BO_Add) {
      NoteIndex(left, right);
      NoteIndex(right, left);
    } else if (binary.isComparisonOp()) {
      // `i >= n` leaves a loop as often as `i < n` stays in it, and `n > i` is rare.
      Relate(Kind::kIsBelow, OriginsOf(left), OriginsOf(right));
      if (kind == clang::BO_GT) Relate(Kind::kIsBelow, OriginsOf(right), OriginsOf(left));
    }
  }

  void NoteLibraryCall(const clang::CallExpr& call, llvm::StringRef letters) {
    if (letters.size() > call.getNumArgs()) return;
    const Expr* size = letters.contains('n') ? call.getArg(letters.find('n')) : nullptr;
    const uint64_t bytes = size != nullptr ? Times(*size, 1) : kVaries;
    for (size_t i = 0; i < letters.size(); ++i) {
      const Origins origins = OriginsOf(*call.getArg(i));
      const char letter = letters[i] == 't' ? (bytes == kVaries ? 'r' : 's') : letters[i];
      if (letter == 's') Add(Kind::kIsString, origins);
      if (letters[i] == 's') Add(Kind::kNeedsTerminator, origins);
      if (letter == 'd') Add(Kind::kIsFilled, origins);
      if (letter == 'f') Add(Kind::kIsFreed, origins);
      if (letter == 'd' || letter == 'w') Add(Kind::kWrites, origins);
      if (letter == 'd' || letter == 'w' || letter == 'r') {
        Reach(origins, bytes);
        if (size != nullptr) Relate(Kind::kSizedBy, origins, OriginsOf(*size));
      }
    }
  }

  void NoteCall(const clang::CallExpr& call, bool is_used) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) return;
    if (is_used) Add(Kind::kIsUsed, OriginsOf(call));
    NoteLibraryCall(call, LettersOf(callee->getName()));
    // No facts are read from a system header's own functions, such as the vector intrinsics.
    const bool is_unread =
        callee->hasBody() && context_.getSourceManager().isInSystemHeader(callee->getLocation());
    for (unsigned i = 0; i < call.getNumArgs(); ++i) {
      const Expr& argument = *call.getArg(i);
      Flow(argument, {{ParameterCell(CellOf(*callee), i)}});
      if (is_unread && argument.getType()->isPointerType())
        Reach(OriginsOf(argument), SizeOf(argument.getType()->getPointeeType()));
      // What follows a format.
      if (i >= callee->getNumParams() && argument.getType()->isPointerType() &&
          argument.getType()->getPointeeType()->isCharType()) {
        Add(Kind::kIsString, OriginsOf(argument));
        Add(Kind::kNeedsTerminator, OriginsOf(argument));
      }
    }
  }

  void NoteCast(const clang::CastExpr& cast) {
    const clang::QualType type = cast.getType();
    if (!cast.getSubExpr()->getType()->isVoidPointerType() || !type->isPointerType() ||
        type->isVoidPointerType() || type->isVariablyModifiedType()) {
      return;
    }
    Origins origins = OriginsOf(*cast.getSubExpr());
    std::erase_if(origins, [](const Origin& origin) { return origin.offset != 0; });
    if (!origins.empty()) Add(Kind::kIsCast, origins, types_.Add(type->getPointeeType()));
  }

  void NoteExpression(const Expr& node, bool is_used) {
    if (const Origins block = AddressOf(node); !block.empty()) Reach(block, SizeOf(node.getType()));
    if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
      NoteIndex(*subscript->getBase(), *subscript->getIdx());
      NoteOffset(*subscript->getBase(), *subscript->getIdx(), 1);
    } else if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
      const Expr& base = *member->getBase();
      if (member->isArrow()) Reach(OriginsOf(base), SizeOf(base.getType()->getPointeeType()));
      if (member->isArrow() && HasOnlyRegisters(base.getType()->getPointeeType()))
        Add(Kind::kIsPeripheral, OriginsOf(base));
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) {
      NoteBinary(*binary);
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      NoteCall(*call, is_used);
    } else if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) {
      NoteCast(*cast);
    } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
               unary != nullptr && unary->isIncrementDecrementOp()) {
      NoteWrite(*unary->getSubExpr());
      NoteStep(*unary->getSubExpr(), unary->isDecrementOp());
    }
  }

  static bool UsesValue(const Stmt& parent, const Stmt* child, bool is_used) {
    if (llvm::isa<clang::ParenExpr>(parent)) return is_used;
    if (const auto* cast = dyn_cast<clang::CastExpr>(&parent))
      return !cast->getType()->isVoidType();
    if (const auto* branch = dyn_cast<clang::IfStmt>(&parent)) return child == branch->getCond();
    // The last statement of a statement expression gives its value.
    if (const auto* block = dyn_cast<clang::CompoundStmt>(&parent)) {
      return is_used && child == block->body_back();
    }
    return llvm::isa<Expr, clang::DeclStmt, clang::ReturnStmt>(parent) ||
           (llvm::isa<Expr>(child) && !llvm::isa<clang::SwitchCase, clang::LabelStmt>(parent));
  }

  void Scan(const Stmt* node, bool is_used) {
    if (node == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr>(node) ||
        !seen_.insert(node).second) {
      return;
    }
    if (const auto* expression = dyn_cast<Expr>(node)) NoteExpression(*expression, is_used);
    if (const auto* exit = dyn_cast<clang::ReturnStmt>(node); exit && exit->getRetValue()) {
      Flow(*exit->getRetValue(), {{ResultCell(CellOf(function_))}});
    }
    if (const auto* group = dyn_cast<clang::DeclStmt>(node)) {
      for (const clang::Decl* declaration : group->decls()) {
        const auto* variable = dyn_cast<clang::VarDecl>(declaration);
        if (variable != nullptr && variable->hasInit()) {
          Flow(*variable->getInit(), {{CellOf(*variable)}});
        }
      }
    }
    for (const Stmt* child : node->children()) {
      if (child != nullptr) Scan(child, UsesValue(*node, child, is_used));
    }
  }

  const clang::FunctionDecl& function_;
  const clang::ASTContext& context_;
  TypeTable& types_;
  std::set<PointerFact> facts_;
  std::set<std::string> walked_;
  std::set<std::string> counted_down_;
  llvm::SmallPtrSet<const Stmt*, 32> seen_;
};

}  // namespace

std::vector<PointerFact> ReadPointerFacts(const clang::FunctionDecl& function, TypeTable& types) {
  return FactReader(function, types).Read();
}

}  // namespace seacoral
