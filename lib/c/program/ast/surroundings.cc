// Finds a function's traits, and its accesses to hardware registers.

#include "absl/strings/str_cat.h"
#include "clang/AST/Expr.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/declarations.h"
#include "lib/support/clang_versions.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Regex.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

// Instructions of ARM, RISC-V, AVR, MSP430 and Xtensa that no process on a host can run.
constexpr char kForeignInstruction[] =
    "(^|[[:space:];:])(cpsi[de]|wf[ie]|sev|[di][sm]b|mrs|msr|vm(rs|sr)|bkpt|svc|swi|ldr[a-z]*|"
    "str(ex)?[bh]?|rbit|rev(16|sh)?|clrex|clz|[su]sat|mcr|mrc|bx|csr[a-z]+|fence(\\.i)?|e(call|"
    "break)|"
    "mret|sei|cli|wdr|sleep|[de]int|rsil|[rw]sr|waiti|memw)([[:space:];]|$)";

// Whether a pointer, and not a variable's own name, leads to the lvalue.
bool IsBehindPointer(const Expr& lvalue) {
  const Expr& node = *lvalue.IgnoreParens();
  const Expr* pointer = nullptr;
  if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
    if (!member->isArrow()) return IsBehindPointer(*member->getBase());
    pointer = member->getBase();
  } else if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
    pointer = subscript->getBase();
  } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
    if (unary->getOpcode() == clang::UO_Deref) pointer = unary->getSubExpr();
  }
  if (pointer == nullptr || !pointer->getType()->isPointerType()) return false;
  pointer = pointer->IgnoreParenImpCasts();
  return !pointer->getType()->isArrayType() || IsBehindPointer(*pointer);
}

// A suite can find this form among the tokens of a source, and stand in for it on a target.
bool IsCastAddress(const Expr& lvalue) {
  const auto* unary = dyn_cast<clang::UnaryOperator>(lvalue.IgnoreParens());
  const auto* cast =
      unary ? dyn_cast<clang::CStyleCastExpr>(unary->getSubExpr()->IgnoreParens()) : nullptr;
  const auto* pointer = cast ? dyn_cast<clang::PointerType>(cast->getTypeAsWritten()) : nullptr;
  return pointer != nullptr && pointer->getPointeeType().isLocalVolatileQualified() &&
         llvm::isa<clang::ParenExpr, clang::IntegerLiteral, clang::DeclRefExpr>(
             cast->getSubExpr()->IgnoreImpCasts());
}

bool IsLoop(const Stmt& node, const Source& source) {
  if (const auto* loop = dyn_cast<clang::DoStmt>(&node)) {
    bool goes_on = true;  // Macros end in `while (0)`.
    return !loop->getCond()->EvaluateAsBooleanCondition(goes_on, source.context()) || goes_on;
  }
  if (const auto* jump = dyn_cast<clang::GotoStmt>(&node)) {
    const clang::LabelStmt* target = jump->getLabel()->getStmt();
    return target != nullptr &&
           source.IndexOf(target->getIdentLoc()) < source.IndexOf(jump->getGotoLoc());
  }
  return llvm::isa<clang::ForStmt, clang::WhileStmt>(node);
}

// Whether the node, without its children, uses an array, a struct or union, a float or a loop.
Traits FeaturesOf(const Stmt& node, const Source& source) {
  Traits traits;
  traits[kHasLoops] = IsLoop(node, source);
  const auto* expression = dyn_cast<Expr>(&node);
  if (expression == nullptr || expression->getType().isNull()) return traits;
  const clang::QualType type = expression->getType();
  traits[kHasArrays] =
      llvm::isa<clang::ArraySubscriptExpr>(node) ||
      (llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(node) && type->isArrayType());
  traits[kHasRecords] = llvm::isa<clang::MemberExpr>(node) || type->isRecordType();
  traits[kHasFloats] = type->isFloatingType();
  return traits;
}

class Reader {
 public:
  explicit Reader(const Source& source) : source_(source), context_(source.context()) {}

  Dealings Read(const Stmt* body) && {
    Scan(body);
    return std::move(dealings_);
  }

 private:
  void Hook(const Expr& operand, bool is_pointer, uint64_t offset, uint64_t size,
            const char* access) {
    dealings_.traits.set(kHasRegisters);
    dealings_.register_hooks.push_back(
        {source_.SpanOf(operand), is_pointer ? "SC_VOLATILE(0)" : "(*SC_VOLATILE(0) &(",
         absl::StrCat(is_pointer ? "" : ")", " SC_VOLATILE_END(", offset, ", ", size, ", ", access,
                      is_pointer ? ")" : "))")});
  }

  void NoteAccess(const Expr& lvalue, bool reads, bool writes) {
    const clang::QualType type = lvalue.getType();
    if (!type.isVolatileQualified() || !type->isArithmeticType() || !IsBehindPointer(lvalue))
      return;
    const uint64_t size = context_.getTypeSizeInChars(type).getQuantity();
    const auto* member = dyn_cast<clang::MemberExpr>(lvalue.IgnoreParens());
    const auto* field = member ? dyn_cast<clang::FieldDecl>(member->getMemberDecl()) : nullptr;
    if (size > sizeof(uint64_t)) return;
    if (!IsCastAddress(lvalue)) dealings_.traits.set(kHasIndirectRegisters);
    if (field == nullptr || !field->isBitField()) {
      return Hook(*lvalue.IgnoreParens(), false, 0, size,
                  !writes ? "SC_READS"
                  : reads ? "SC_MODIFIES"
                          : "SC_WRITES");
    }
    // A bit-field has no address, so its struct is hooked, past anonymous ones that have no tokens.
    uint64_t bits = 0;
    for (;; member = llvm::cast<clang::MemberExpr>(member->getBase())) {
      bits += context_.getFieldOffset(member->getMemberDecl());
      const auto* outer = dyn_cast<clang::MemberExpr>(member->getBase());
      if (outer == nullptr || !outer->getMemberDecl()->getName().empty()) break;
    }
    Hook(*member->getBase(), member->isArrow(), bits / (8 * size) * size, size,
         writes ? "SC_MODIFIES" : "SC_READS");
  }

  void NoteDeclarations(const clang::DeclStmt& group) {
    for (const clang::Decl* declaration : group.decls()) {
      const auto* variable = dyn_cast<clang::VarDecl>(declaration);
      if (variable != nullptr && variable->isStaticLocal() &&
          !context_.getBaseElementType(variable->getType()).isConstQualified()) {
        dealings_.traits.set(kHasStaticLocals);
      }
    }
  }

  void Note(const Stmt& node) {
    if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) {
      const Expr& operand = *cast->getSubExpr();
      if (cast->getCastKind() == clang::CK_LValueToRValue) NoteAccess(operand, true, false);
      if (cast->getCastKind() == clang::CK_IntegralToPointer && operand.isEvaluatable(context_)) {
        dealings_.traits.set(kHasFixedAddresses);
      }
    } else if (const Expr* written = WrittenBy(node)) {
      const bool reads = llvm::isa<clang::CompoundAssignOperator, clang::UnaryOperator>(node);
      NoteAccess(*written, reads, true);
    } else if (const auto* group = dyn_cast<clang::DeclStmt>(&node)) {
      NoteDeclarations(*group);
    } else if (const auto* assembly = dyn_cast<clang::GCCAsmStmt>(&node)) {
      dealings_.traits.set(kHasAssembly);
      static const llvm::Regex foreign(kForeignInstruction, llvm::Regex::IgnoreCase);
      if (foreign.match(AssemblyOf(*assembly))) {
        dealings_.traits.set(kHasForeignAssembly);
      }
    }
  }

  static bool OrdersItsParts(const Stmt& node) {
    const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
    return binary != nullptr
               ? binary->isLogicalOp() || binary->isCommaOp()
               : !llvm::isa<Expr>(node) || llvm::isa<clang::AbstractConditionalOperator>(node);
  }

  // Returns whether the node has a call in it.
  bool Scan(const Stmt* node) {
    if (node == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::ConstantExpr>(node) ||
        !seen_.insert(node).second) {
      return false;
    }
    int calling = 0;
    for (const Stmt* child : node->children()) calling += Scan(child) ? 1 : 0;
    if (calling > 1 && !OrdersItsParts(*node)) dealings_.traits.set(kHasUnorderedCalls);
    Note(*node);
    dealings_.traits |= FeaturesOf(*node, source_);
    return calling > 0 || llvm::isa<clang::CallExpr>(node);
  }

  const Source& source_;
  const clang::ASTContext& context_;
  Dealings dealings_;
  llvm::SmallPtrSet<const Stmt*, 32> seen_;
};

}  // namespace

Dealings ReadDealings(const Stmt* code, const Source& source) { return Reader(source).Read(code); }

}  // namespace seacoral
