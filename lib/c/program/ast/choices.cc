// Finds the values that C leaves open in a function, for its twin to vary.

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "absl/strings/substitute.h"
#include "clang/AST/Expr.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/declarations.h"
#include "lib/c/program/twin.h"
#include "lib/support/clang_versions.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

// For true, each of these may return any number but zero.
constexpr std::array kClassifiers = {"isalnum",  "isalpha",  "isblank",  "iscntrl",  "isdigit",
                                     "isgraph",  "islower",  "isprint",  "ispunct",  "isspace",
                                     "isupper",  "isxdigit", "iswalnum", "iswalpha", "iswblank",
                                     "iswcntrl", "iswdigit", "iswgraph", "iswlower", "iswprint",
                                     "iswpunct", "iswspace", "iswupper", "iswxdigit"};

constexpr int64_t kMostPaddedBytes = 1024;

llvm::StringRef LibraryCallee(const Stmt& node, const Source& source) {
  const auto* call = dyn_cast<clang::CallExpr>(&node);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  if (callee == nullptr) return "";
  const clang::FunctionDecl& first = *callee->getFirstDecl();
  const bool is_users = callee->hasBody()
                            ? source.IsUserCode(callee->getDefinition()->getLocation())
                            : !first.isImplicit() && source.IsUserCode(first.getLocation());
  return is_users ? "" : callee->getName();
}

// What glibc's macros make of isalpha and the like.
bool LooksUpClass(const Stmt& node, const Source& source) {
  const auto* masking = dyn_cast<clang::BinaryOperator>(&node);
  if (masking == nullptr || masking->getOpcode() != clang::BO_And) return false;
  const auto* entry = dyn_cast<clang::ArraySubscriptExpr>(masking->getLHS()->IgnoreParenImpCasts());
  return entry != nullptr && AnyNode(*entry->getBase(), [&](const Stmt& part) {
           return LibraryCallee(part, source) == "__ctype_b_loc";
         });
}

// Compilers clear the whole object, padding and all, if its initializer leaves a part out.
bool NamesEachPart(const Expr& initializer) {
  return llvm::isa<clang::InitListExpr>(initializer) && !AnyNode(initializer, [](const Stmt& node) {
           const auto* list = dyn_cast<clang::InitListExpr>(&node);
           return llvm::isa<clang::ImplicitValueInitExpr>(node) ||
                  (list != nullptr && list->hasArrayFiller());
         });
}

class Chooser {
 public:
  explicit Chooser(const Source& source) : source_(source), context_(source.context()) {}

  std::vector<Wrap> Read(const Stmt* body) && {
    Walk(body);
    return std::move(wraps_);
  }

 private:
  void Walk(const Stmt* node) {
    if (node == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::ConstantExpr>(node) ||
        !seen_.insert(node).second) {
      return;
    }
    for (const Stmt* child : node->children()) {
      Walk(child);
      const auto* group = llvm::dyn_cast_or_null<clang::DeclStmt>(child);
      if (group != nullptr && llvm::isa<clang::CompoundStmt>(node)) FillLocals(*group);
    }
    NoteResult(*node);
    // Unset memory that cannot be filled is still zero in the twin and 0xAA in labelled text, so an
    // empty wrap marks the function as one that differs.
    if (LeavesUnset(*node)) {
      const uint32_t last = source_.SpanOf(*node).last;
      wraps_.push_back({{last, last}, "", ""});
    }
  }

  bool LeavesUnset(const Stmt& node) const {
    if (const auto* list = dyn_cast<clang::InitListExpr>(&node))
      return list->getType()->isUnionType();
    if (const auto* group = dyn_cast<clang::DeclStmt>(&node)) {
      return llvm::any_of(group->decls(), [](const clang::Decl* declaration) {
        const auto* variable = dyn_cast<clang::VarDecl>(declaration);
        return variable != nullptr && variable->hasLocalStorage() && !variable->hasInit();
      });
    }
    return llvm::isa<clang::CompoundLiteralExpr>(node) ||
           LibraryCallee(node, source_).contains("alloca");
  }

  void NoteResult(const Stmt& node) {
    llvm::StringRef callee = LibraryCallee(node, source_);
    const bool is_builtin = callee.consume_front("__builtin_");
    const auto add = [&](const char* before, const char* after) {
      // A constant may stand where no call can.
      if (llvm::cast<Expr>(node).isEvaluatable(context_)) return;
      wraps_.push_back({source_.SpanOf(node), before, after});
    };
    if (llvm::is_contained(kClassifiers, callee) || LooksUpClass(node, source_) ||
        (is_builtin && IsComparison(callee))) {
      add("sc_twin_scale(", ")");
    } else if (is_builtin && callee.starts_with("signbit")) {
      add("sc_twin_scale(-", ")");  // gcc gives the bit where it stands, which may be the top.
    }
  }

  // Marks the bytes that belong to some member. In a union, only the initialized one counts.
  void MarkMembers(clang::QualType type, const Expr* initializer, int64_t offset,
                   std::vector<bool>& is_member) const {
    const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(initializer);
    const auto part = [&](int64_t index) {
      return list != nullptr && index < list->getNumInits() ? list->getInit(index) : nullptr;
    };
    const int64_t size = context_.getTypeSizeInChars(type).getQuantity();
    const auto mark = [&](int64_t begin, int64_t end) {
      std::fill(is_member.begin() + offset + begin, is_member.begin() + offset + end, true);
    };
    if (size == 0) return;
    if (const clang::ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
      const int64_t step = context_.getTypeSizeInChars(array->getElementType()).getQuantity();
      for (int64_t at = 0; at < size; at += step) {
        MarkMembers(array->getElementType(), part(at / step), offset + at, is_member);
      }
      return;
    }
    const clang::RecordDecl* record = type->getAsRecordDecl();
    if (record == nullptr) return mark(0, size);
    const clang::FieldDecl* active = list != nullptr ? list->getInitializedFieldInUnion() : nullptr;
    int64_t index = 0;
    for (const clang::FieldDecl* field : record->fields()) {
      if (active != nullptr && field != active) continue;
      const Expr* own = field->isUnnamedBitField() ? nullptr : part(index++);
      const auto bit = static_cast<int64_t>(context_.getFieldOffset(field));
      if (field->isBitField()) {
        mark(bit / 8, (bit + BitWidthOf(*field) + 7) / 8);
      } else if (!field->getType()->isIncompleteType()) {
        MarkMembers(field->getType(), own, offset + (bit / 8), is_member);
      }
    }
  }

  std::string FillPadding(const clang::VarDecl& variable) const {
    const int64_t size = context_.getTypeSizeInChars(variable.getType()).getQuantity();
    if (size > kMostPaddedBytes) return "";
    std::vector<bool> is_member(size);
    MarkMembers(variable.getType(), variable.getInit(), 0, is_member);
    std::string code;
    for (auto end = is_member.begin(); end != is_member.end();) {
      const auto begin = std::find(end, is_member.end(), false);
      end = std::find(begin, is_member.end(), true);
      if (begin == end) break;
      absl::SubstituteAndAppend(&code, " sc_twin_fill((char *)&$0 + $1, $2);",
                                variable.getName().str(), begin - is_member.begin(), end - begin);
    }
    return code;
  }

  void FillLocals(const clang::DeclStmt& group) {
    std::string code;
    for (const clang::Decl* declaration : group.decls()) {
      const auto* variable = dyn_cast<clang::VarDecl>(declaration);
      if (variable == nullptr || !variable->hasLocalStorage() ||
          variable->getStorageClass() == clang::SC_Register || variable->isConstexpr()) {
        continue;
      }
      // As in `int value, status = read(&value);`, where it may be set by the semicolon.
      if (Mentions(group, *variable)) continue;
      if (!variable->hasInit()) {
        absl::SubstituteAndAppend(&code, " sc_twin_fill((void *)&$0, sizeof $0);",
                                  variable->getName().str());
      } else if (!variable->getType()->isVariableArrayType() &&
                 NamesEachPart(*variable->getInit())) {
        code += FillPadding(*variable);
      }
    }
    const uint32_t semicolon = source_.SpanOf(group).last;
    if (!code.empty()) wraps_.push_back({{semicolon, semicolon}, "", code});
  }

  const Source& source_;
  const clang::ASTContext& context_;
  llvm::SmallPtrSet<const Stmt*, 32> seen_;
  std::vector<Wrap> wraps_;
};

}  // namespace

std::vector<Wrap> OtherValues(const clang::FunctionDecl& function, const Source& source) {
  return Chooser(source).Read(function.getBody());
}

}  // namespace seacoral
