#include "allow_list.h"

#include <algorithm>
#include <array>

#include "clang/AST/ASTContext.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/Version.h"
#include "clang/Lex/Lexer.h"
#include "literals.h"
#include "llvm/Support/Path.h"

namespace seacoral::cbmc {
namespace {

namespace attr = clang::attr;
using clang::Expr;
using clang::QualType;
using clang::Stmt;
using clang::TypeLoc;
using llvm::dyn_cast;
using llvm::is_contained;
using llvm::isa;

// clang-format off
constexpr std::array kStatements = {
    Stmt::AttributedStmtClass, Stmt::BreakStmtClass, Stmt::CaseStmtClass, Stmt::CompoundStmtClass,
    Stmt::ContinueStmtClass, Stmt::DeclStmtClass, Stmt::DefaultStmtClass, Stmt::DoStmtClass,
    Stmt::ForStmtClass, Stmt::GotoStmtClass, Stmt::IfStmtClass, Stmt::LabelStmtClass,
    Stmt::NullStmtClass, Stmt::ReturnStmtClass, Stmt::SwitchStmtClass, Stmt::WhileStmtClass};

constexpr std::array kExpressions = {
    Stmt::ArraySubscriptExprClass, Stmt::BinaryOperatorClass, Stmt::CallExprClass,
    Stmt::CharacterLiteralClass, Stmt::CompoundAssignOperatorClass, Stmt::ConditionalOperatorClass,
    Stmt::ConstantExprClass, Stmt::CStyleCastExprClass, Stmt::DeclRefExprClass,
    Stmt::DesignatedInitExprClass, Stmt::FloatingLiteralClass, Stmt::ImplicitCastExprClass,
    Stmt::InitListExprClass, Stmt::IntegerLiteralClass, Stmt::MemberExprClass,
    Stmt::OffsetOfExprClass, Stmt::ParenExprClass, Stmt::StmtExprClass, Stmt::StringLiteralClass,
    Stmt::UnaryExprOrTypeTraitExprClass, Stmt::UnaryOperatorClass};

constexpr std::array kCasts = {
    clang::CK_ArrayToPointerDecay, clang::CK_BitCast, clang::CK_BuiltinFnToFnPtr,
    clang::CK_FloatingCast, clang::CK_FloatingToBoolean, clang::CK_FloatingToIntegral,
    clang::CK_FunctionToPointerDecay, clang::CK_IntegralCast, clang::CK_IntegralToBoolean,
    clang::CK_IntegralToFloating, clang::CK_LValueToRValue, clang::CK_NoOp, clang::CK_NullToPointer,
    clang::CK_PointerToBoolean, clang::CK_ToVoid};

constexpr std::array kTypes = {
#if CLANG_VERSION_MAJOR < 22
    TypeLoc::Elaborated,
#endif
    TypeLoc::Auto, TypeLoc::Builtin, TypeLoc::ConstantArray, TypeLoc::Decayed,
    TypeLoc::Enum, TypeLoc::FunctionNoProto, TypeLoc::FunctionProto, TypeLoc::IncompleteArray,
    TypeLoc::Paren, TypeLoc::Pointer, TypeLoc::Qualified, TypeLoc::Record, TypeLoc::Typedef,
    TypeLoc::TypeOf, TypeLoc::TypeOfExpr};

// These change neither a value, nor a layout, nor what a name stands for.
constexpr std::array kAttributes = {
    attr::AllocSize, attr::AlwaysInline, attr::Artificial, attr::Builtin, attr::C11NoReturn,
    attr::Cold, attr::Const, attr::Deprecated, attr::Format, attr::FormatArg, attr::Hot, attr::Leaf,
    attr::NoDebug, attr::NoInline, attr::NonNull, attr::NoReturn, attr::NoSanitize, attr::NoThrow,
    attr::Pure, attr::Restrict, attr::ReturnsNonNull, attr::Sentinel, attr::Unused, attr::Used,
    attr::Visibility, attr::WarnUnusedResult};
// clang-format on

// For the user. What has no name here gets Clang's.
std::string NameOf(const Stmt& node) {
  switch (node.getStmtClass()) {
    case Stmt::CompoundLiteralExprClass:
      return "a compound literal";
    case Stmt::BinaryConditionalOperatorClass:
      return "the operator ?: with no middle";
    case Stmt::PredefinedExprClass:
      return "the name of a function as a string";
    case Stmt::GCCAsmStmtClass:
      return "inline assembly";
    default:
      return std::string("the construct ") + node.getStmtClassName();
  }
}

bool IsPlainBuiltin(const clang::BuiltinType& type) {
  using Builtin = clang::BuiltinType;
  if (type.isInteger()) return !is_contained({Builtin::Int128, Builtin::UInt128}, type.getKind());
  return is_contained({Builtin::Void, Builtin::Float, Builtin::Double, Builtin::BuiltinFn},
                      type.getKind());
}

// Whether CBMC gives the expression Clang's type, and not only its value. To CBMC a comparison is a
// bool, and neither ?: nor a comma converts its operands.
bool HasPlainType(const Expr& written) {
  const Expr* value = written.IgnoreParenImpCasts();
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(value)) {
    return binary->isAdditiveOp() || binary->isMultiplicativeOp();
  }
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(value)) {
    return is_contained({clang::UO_Plus, clang::UO_Minus, clang::UO_AddrOf, clang::UO_Deref},
                        unary->getOpcode());
  }
  return value->isLValue() ||
         isa<clang::CallExpr, clang::CStyleCastExpr, clang::IntegerLiteral>(value);
}

// With those of the structs that are defined inside it. `int a, b;` is one.
size_t CountMemberDeclarations(const clang::RecordDecl& record) {
  size_t count = 0;
  clang::SourceLocation last;
  for (const clang::Decl* member : record.decls()) {
    if (const auto* inner = dyn_cast<clang::RecordDecl>(member)) {
      count += CountMemberDeclarations(*inner);
    } else if (isa<clang::FieldDecl>(member) && member->getBeginLoc() != last) {
      last = member->getBeginLoc();
      ++count;
    }
  }
  return count;
}

// CBMC's library and its own special cases go by name.
bool IsSpecialToCbmc(llvm::StringRef name) {
  return name.starts_with("__CPROVER") || name.starts_with("__VERIFIER") ||
         name.starts_with("_assert") || name.starts_with("__assert") || name == "assert";
}

// Each Visit gives false at the first objection, which ends the walk.
class Reader : public clang::RecursiveASTVisitor<Reader> {
 public:
  explicit Reader(const clang::Decl& root) : context_(root.getASTContext()) {}

  Reading Take() { return std::move(reading_); }

  // What `assert` expands to has a sizeof whose value is dropped, and strings that nothing reads.
  bool dataTraverseStmtPre(Stmt* node) {
    if (const auto* cast = dyn_cast<clang::CStyleCastExpr>(node)) {
      const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(cast->getSubExpr());
      return size == nullptr || !cast->getType()->isVoidType() ||
             size->getTypeOfArgument()->isVariablyModifiedType();
    }
    const auto* call = dyn_cast<clang::CallExpr>(node);
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    return callee == nullptr || callee->getName() != "__assert_fail" || callee->isDefined();
  }

  bool VisitStmt(Stmt* node) {
    return is_contained(kStatements, node->getStmtClass()) ||
           is_contained(kExpressions, node->getStmtClass()) || Object(NameOf(*node), *node);
  }

  bool VisitExpr(Expr* value) { return HasPlainBuiltin(value->getType(), value->getBeginLoc()); }

  bool VisitCaseStmt(clang::CaseStmt* label) {
    return !label->caseStmtIsGNURange() || Object("a range of cases", *label);
  }

  bool VisitCharacterLiteral(clang::CharacterLiteral* literal) {
    return IsPlainToken(literal->getLocation());
  }

  bool VisitStringLiteral(clang::StringLiteral* literal) {
    return std::all_of(literal->tokloc_begin(), literal->tokloc_end(),
                       [&](clang::SourceLocation token) { return IsPlainToken(token); });
  }

  bool VisitCastExpr(clang::CastExpr* cast) {
    if (!is_contained(kCasts, cast->getCastKind())) {
      return Object("a cast of `" + cast->getSubExpr()->getType().getAsString() + "' to `" +
                        cast->getType().getAsString() + "'",
                    *cast);
    }
    // CBMC takes an enum for signed. The outline shows where that matters, unless Clang folds it.
    const Expr& operand = *cast->getSubExpr();
    return !operand.getType()->isEnumeralType() || !operand.isEvaluatable(context_) ||
           Object("arithmetic on a constant of an enum's type", *cast);
  }

  bool VisitUnaryOperator(clang::UnaryOperator* operation) {
    return !is_contained({clang::UO_Real, clang::UO_Imag}, operation->getOpcode()) ||
           Object("a part of a complex number", *operation);
  }

  bool VisitUnaryExprOrTypeTraitExpr(clang::UnaryExprOrTypeTraitExpr* size) {
    const bool is_size = size->getKind() == clang::UETT_SizeOf;
    const bool is_plain = size->isArgumentType()
                              ? is_size || size->getKind() == clang::UETT_AlignOf
                              : is_size && HasPlainType(*size->getArgumentExpr());
    return (is_plain && !size->getTypeOfArgument()->isFunctionType()) ||
           Object("the size or alignment of such an operand", *size);
  }

  bool VisitDesignatedInitExpr(clang::DesignatedInitExpr* part) {
    if (part->size() > 1) return Object("a designator of several steps", *part);
    return !part->getDesignator(0)->isArrayRangeDesignator() || Object("a range designator", *part);
  }

  bool VisitInitListExpr(clang::InitListExpr* list) {
    const clang::InitListExpr* whole = list->isSemanticForm() ? list : list->getSemanticForm();
    // CBMC clears the rest of it, and a compiler need not.
    if (HasUnion(whole->getType())) return Object("an initializer of a union", *list);
    if (list->isIdiomaticZeroInitializer(context_.getLangOpts())) return true;
    const bool elides_braces = std::ranges::any_of(whole->inits(), [](const Expr* part) {
      const auto* inner = llvm::dyn_cast_or_null<clang::InitListExpr>(part);
      return inner != nullptr && inner->getSyntacticForm() == nullptr;
    });
    return !elides_braces || Object("an initializer that leaves out braces", *list);
  }

  bool VisitDeclRefExpr(clang::DeclRefExpr* reference) {
    clang::ValueDecl* named = reference->getDecl();
    if (isa<clang::EnumConstantDecl>(named)) {
      reading_.uses.push_back(llvm::cast<clang::EnumDecl>(named->getDeclContext()));
      return true;
    }
    reading_.uses.push_back(named);
    const auto* function = dyn_cast<clang::FunctionDecl>(named);
    const unsigned builtin = function != nullptr ? function->getBuiltinID() : 0;
    const bool is_plain = builtin == 0 || context_.BuiltinInfo.isPredefinedLibFunction(builtin) ||
                          is_contained({"__builtin_expect", "__builtin_memcpy"}, named->getName());
    return (is_plain && !IsSpecialToCbmc(named->getName())) ||
           Object(named->getName().str(), *reference);
  }

  bool VisitTypeLoc(TypeLoc type) {
    if (is_contained(kTypes, type.getTypeLocClass())) {
      return HasPlainBuiltin(type.getType(), type.getBeginLoc());
    }
    return Object(type.getType()->isVariableArrayType()
                      ? "an array of variable length"
                      : "the type `" + type.getType().getAsString() + "'",
                  type.getBeginLoc());
  }

  bool VisitTypedefTypeLoc(clang::TypedefTypeLoc type) {
    clang::TypedefNameDecl* name = type.getTypePtr()->getDecl();
    reading_.uses.push_back(name);
    return !name->isImplicit() || Object(name->getName().str(), type.getBeginLoc());
  }

  bool VisitTagTypeLoc(clang::TagTypeLoc type) {
    reading_.uses.push_back(type.getDecl());
    return true;
  }

  bool VisitTypeOfExprTypeLoc(clang::TypeOfExprTypeLoc type) {
    return HasPlainType(*type.getUnderlyingExpr()) ||
           Object("the type of such an expression", type.getBeginLoc());
  }

  bool VisitDecl(clang::Decl* declaration) {
    return std::ranges::all_of(declaration->attrs(), [&](const clang::Attr* attribute) {
      if (is_contained(kAttributes, attribute->getKind())) return true;
      return Object(attribute->isImplicit()
                        ? "what a pragma or a flag says of a declaration"
                        : std::string("the attribute ") + attribute->getSpelling(),
                    declaration->getLocation());
    });
  }

  bool VisitFunctionDecl(clang::FunctionDecl* function) {
    return function->getBuiltinID() != 0 ||
           (!function->isImplicit() &&
            (function->hasWrittenPrototype() || function->param_empty())) ||
           Object("a function with no prototype", function->getLocation());
  }

  bool VisitRecordDecl(clang::RecordDecl* record) {
    if (!record->isCompleteDefinition()) {
      // CBMC takes `struct tag;` in a block for the struct outside it.
      return record->getParentFunctionOrMethod() == nullptr ||
             Object("an incomplete struct inside a function", record->getLocation());
    }
    // CBMC gives the padding of a union an alignment of its own.
    const auto fills_it = [&](const clang::FieldDecl* field) {
      return context_.getTypeSize(field->getType()) ==
             context_.getTypeSize(
                 context_.getTypeDeclType(static_cast<const clang::TypeDecl*>(record)));
    };
    if (record->isUnion() && llvm::none_of(record->fields(), fills_it)) {
      return Object("a union that is larger than its members", record->getLocation());
    }
    // Clang drops a member that is only a type's name, and CBMC gives it room.
    const llvm::StringRef text =
        clang::Lexer::getSourceText(clang::CharSourceRange::getTokenRange(record->getBraceRange()),
                                    context_.getSourceManager(), context_.getLangOpts());
    return text.count(';') == CountMemberDeclarations(*record) ||
           Object("a member that declares nothing", record->getLocation());
  }

  bool VisitFieldDecl(clang::FieldDecl* field) {
    return !field->isBitField() || Object("a bit-field", field->getLocation());
  }

  bool VisitEnumDecl(clang::EnumDecl* type) {
    constexpr unsigned kIntBits = 32;
    const bool is_short =
        type->isComplete() && context_.getTypeSize(type->getIntegerType()) < kIntBits;
    return (!type->isFixed() && !is_short && type->getNumPositiveBits() < kIntBits &&
            type->getNumNegativeBits() <= kIntBits) ||
           Object("an enum that is not of ints", type->getLocation());
  }

  bool VisitVarDecl(clang::VarDecl* variable) {
    if (variable->hasExternalStorage() && variable->getName().starts_with("_")) {
      return Object("where the linker puts " + variable->getName().str(), variable->getLocation());
    }
    const Expr* value = variable->getInit();
    if (value == nullptr) return true;
    if (variable->getType()->getContainedAutoType() != nullptr && !HasPlainType(*value)) {
      return Object("the type of such an expression", *value);
    }
    if (variable->hasFlexibleArrayInit(context_)) {
      return Object("an initializer of a flexible array", *value);
    }
    // CBMC clears the padding, and a compiler need not.
    return !variable->hasLocalStorage() || !isa<clang::InitListExpr>(value) ||
           !HasPadding(variable->getType()) || Object("an initializer with padding", *value);
  }

 private:
  bool Object(const std::string& construct, clang::SourceLocation location) {
    const clang::PresumedLoc place = context_.getSourceManager().getPresumedLoc(location);
    reading_.objection = construct;
    if (place.isValid()) {
      reading_.objection += " at " + llvm::sys::path::filename(place.getFilename()).str() + ":" +
                            std::to_string(place.getLine());
    }
    return false;
  }

  bool Object(const std::string& construct, const Stmt& node) {
    return Object(construct, node.getBeginLoc());
  }

  bool HasPlainBuiltin(QualType type, clang::SourceLocation location) {
    const auto* builtin = type.isNull() ? nullptr : type->getAs<clang::BuiltinType>();
    return builtin == nullptr || IsPlainBuiltin(*builtin) ||
           Object("the type `" + type.getAsString() + "'", location);
  }

  bool IsPlainToken(clang::SourceLocation token) {
    const clang::SourceManager& sources = context_.getSourceManager();
    llvm::SmallString<64> buffer;
    return IsPlainLiteral(clang::Lexer::getSpelling(sources.getSpellingLoc(token), buffer, sources,
                                                    context_.getLangOpts())) ||
           Object("a literal with a prefix, a rare escape or a character outside ASCII", token);
  }

  bool HasUnion(QualType type) const {
    const clang::RecordDecl* record = context_.getBaseElementType(type)->getAsRecordDecl();
    return record != nullptr &&
           (record->isUnion() || llvm::any_of(record->fields(), [&](const clang::FieldDecl* field) {
              return HasUnion(field->getType());
            }));
  }

  bool HasPadding(QualType type) const {
    type = context_.getBaseElementType(type);
    const clang::RecordDecl* record = type->getAsRecordDecl();
    if (record == nullptr) return false;
    uint64_t bits = 0;
    for (const clang::FieldDecl* field : record->fields()) {
      if (HasPadding(field->getType())) return true;
      bits += context_.getTypeSize(field->getType());
    }
    return bits != context_.getTypeSize(type);
  }

  const clang::ASTContext& context_;
  Reading reading_;
};

}  // namespace

Reading ReadDeclaration(clang::NamedDecl& declaration) {
  Reader reader(declaration);
  auto* function = dyn_cast<clang::FunctionDecl>(&declaration);
  if (function == nullptr) {
    reader.TraverseDecl(&declaration);
  } else if (reader.WalkUpFromFunctionDecl(function) && function->getTypeSourceInfo() != nullptr) {
    reader.TraverseTypeLoc(function->getTypeSourceInfo()->getTypeLoc());
  }
  return reader.Take();
}

Reading ReadBody(clang::FunctionDecl& function) {
  Reader reader(function);
  reader.TraverseStmt(function.getBody());
  Reading reading = reader.Take();
  reading.uses.push_back(&function);
  return reading;
}

}  // namespace seacoral::cbmc
