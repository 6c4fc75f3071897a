#include "lib/c/program/ast/mismatches.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "clang/AST/Expr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/Builtins.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/stand_ins.h"
#include "lib/c/program/ast/target_arithmetic.h"
#include "lib/c/program/ast/target_layout.h"
#include "lib/c/program/flag_kinds.h"
#include "lib/support/text.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace seacoral {
namespace {

using absl::StrCat;
using clang::Expr;
using llvm::dyn_cast;
using Rounding = Machine::Rounding;

constexpr char kAsksTheOptimizer[] = "__builtin_constant_p __builtin_*object_size";
// Their results are cut to the limits of `int` or `long`.
constexpr char kReadsNumbers[] = "strto*l strto*max ato[il] *scanf";

bool IsFixedAddress(const Expr& pointer) {
  const auto* cast = dyn_cast<clang::CastExpr>(pointer.IgnoreParens());
  return cast != nullptr && (cast->getCastKind() == clang::CK_IntegralToPointer ||
                             IsFixedAddress(*cast->getSubExpr()));
}

// Looks at one function or global, and at the declarations whose meaning it takes on.
class Inspector {
 public:
  Inspector(const Source& source, const FileBuild& build,
            const std::vector<Divergence>& divergences)
      : source_(source),
        build_(build),
        machine_(build.machine),
        divergences_(divergences),
        layout_(source, build.machine) {}

  std::optional<Mismatch> TakeMismatch() { return std::move(found_); }

  void Note(clang::SourceLocation where, const std::string& what, bool changes_results) {
    if (found_.has_value() && (found_->changes_results || !changes_results)) return;
    found_ = {source_.PlaceOf(where), what, changes_results};
  }

  void InspectWhole(const clang::ValueDecl& declaration) {
    const clang::SourceLocation name = declaration.getLocation();
    if (!machine_.is_known)
      Note(name, StrCat("the types of ", machine_.name, " are not known"), true);
    if (!build_.rival_flag.empty()) {
      Note(name, StrCat("only some builds of the file have ", build_.rival_flag), false);
    }
  }

  // Returns the checks that the code needs when it runs.
  std::vector<Wrap> InspectCode(const clang::Stmt* code) {
    if (code == nullptr) return {};
    InspectText(code->getSourceRange());
    ForEachNode(*code, [&](const clang::Stmt& node) {
      if (const auto* expression = dyn_cast<Expr>(&node)) InspectExpression(*expression);
      if (const auto* group = dyn_cast<clang::DeclStmt>(&node)) {
        for (const clang::Decl* local : group->decls()) InspectDeclaration(*local);
      }
    });
    if (!HasOtherTypes()) return {};
    Misfits misfits = FindMisfits(*code, source_, machine_);
    if (misfits.certain != nullptr) NoteValue(*misfits.certain, "has another value", true);
    if (misfits.possible != nullptr) NoteValue(*misfits.possible, "may not fit its type", false);
    return std::move(misfits.checks);
  }

  void InspectDeclaration(const clang::Decl& declaration) {
    if (!source_.IsUserCode(declaration.getLocation()) || !seen_.insert(&declaration).second)
      return;
    InspectText(declaration.getSourceRange());
    if (const auto* record = dyn_cast<clang::RecordDecl>(&declaration)) {
      for (const clang::FieldDecl* field : record->fields()) InspectDeclaration(*field);
    } else if (const auto* enumeration = dyn_cast<clang::EnumDecl>(&declaration)) {
      for (const auto* constant : enumeration->enumerators()) InspectCode(constant->getInitExpr());
    } else if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&declaration)) {
      InspectWritten(alias->getTypeSourceInfo());
    } else if (const auto* variable = dyn_cast<clang::DeclaratorDecl>(&declaration)) {
      InspectWritten(variable->getTypeSourceInfo());
    }
  }

  void InspectType(clang::QualType type) {
    if (type.isNull()) return;
    if (const auto* alias = type->getAs<clang::TypedefType>())
      InspectDeclaration(*alias->getDecl());
    if (const clang::TagDecl* tag = type->getAsTagDecl()) InspectDeclaration(*tag);
    if (const auto* array = type->getAsArrayTypeUnsafe()) InspectType(array->getElementType());
  }

 private:
  bool HasOtherTypes() const {
    return machine_.is_foreign() && machine_.is_known && !machine_.is_reproduced();
  }

  bool HasOtherLayout() const {
    return HasOtherTypes() ||
           (machine_.is_reproduced() && (machine_.is_big_endian || machine_.pointer_bits < 32));
  }

  void NoteValue(const Expr& value, const std::string& what, bool changes_results) {
    Note(value.getExprLoc(),
         StrCat(Quoted(source_.TextOf(value)), " ", what,
                machine_.is_foreign() ? " on " + machine_.name : " in your build"),
         changes_results);
  }

  void InspectText(clang::SourceRange range) {
    for (const Divergence& divergence : divergences_) {
      if (!divergence.Touches(range, source_.context().getSourceManager())) continue;
      Note(range.getBegin(), "the code from here on is different for " + divergence.view->name,
           divergence.view->is_target);
    }
  }

  void InspectWritten(const clang::TypeSourceInfo* written) {
    if (written == nullptr) return;
    InspectType(written->getType());
    for (clang::TypeLoc part = written->getTypeLoc(); part; part = part.getNextTypeLoc()) {
      if (const auto array = part.getAs<clang::ConstantArrayTypeLoc>()) {
        InspectCode(array.getSizeExpr());
      }
    }
  }

  void InspectExpression(const Expr& node) {
    InspectType(node.getType());
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&node)) {
      if (llvm::isa<clang::EnumConstantDecl>(name->getDecl())) {
        InspectDeclaration(*llvm::cast<clang::Decl>(name->getDecl()->getDeclContext()));
      } else if (llvm::isa<clang::VarDecl>(name->getDecl())) {
        InspectDeclaration(*name->getDecl());
      }
    } else if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
      InspectType(member->getBase()->getType()->getPointeeType());
    } else if (const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&node)) {
      InspectType(size->getTypeOfArgument());
    } else if (const auto* text = dyn_cast<clang::StringLiteral>(&node)) {
      const auto tells = [&](clang::SourceLocation part) {
        return TellsTheTime(source_, source_.IndexOf(part));
      };
      if (std::any_of(text->tokloc_begin(), text->tokloc_end(), tells)) {
        Note(text->getBeginLoc(), "each build has another date and time", false);
      }
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      InspectCall(*call);
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) {
      if (binary->isComparisonOp() &&
          IsFixedAddress(*binary->getLHS()) != IsFixedAddress(*binary->getRHS())) {
        NoteValue(node, "depends on the memory map", false);
      }
    }
    if (!node.getType().isNull() && node.getType()->isFloatingType()) InspectFloat(node);
    if (!HasOtherLayout()) return;
    const TargetLayout::Use use = layout_.UseBy(node);
    if (use != TargetLayout::Use::kNone) {
      NoteValue(node, "depends on how memory is laid out", use == TargetLayout::Use::kInResults);
    }
  }

  void InspectCall(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) return;
    const std::string name = callee->getName().str();
    if (MatchesAny(kAsksTheOptimizer, name) && source_.IsUserSpelled(call.getBeginLoc()) &&
        !build_.optimizer_macros.empty()) {
      NoteValue(call, "is up to the optimizer", false);
    }
    if (HasOtherTypes() && machine_.long_bits < 64 && MatchesAny(kReadsNumbers, name)) {
      NoteValue(call, "has other limits", false);
    }
  }

  void InspectFloat(const Expr& node) {
    const clang::ASTContext& context = source_.context();
    const uint64_t bits = context.getTypeSize(node.getType());
    if (HasOtherTypes() && bits > 32 && bits != machine_.double_bits) {
      NoteValue(node, "has another precision", true);
    }
    const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
    if (binary == nullptr || binary->getOpcode() == clang::BO_Assign) return;
    const bool is_product =
        binary->getOpcode() == clang::BO_Mul || binary->getOpcode() == clang::BO_MulAssign;
    if (machine_.rounding == Rounding::kAnyOther ||
        (machine_.rounding == Rounding::kFused && is_product)) {
      // The suite is built with no fusing, as replay is.
      NoteValue(node, "may be rounded differently",
                HasOtherTypes() || machine_.rounding == Rounding::kAnyOther);
    }
  }

  const Source& source_;
  const FileBuild& build_;
  const Machine& machine_;
  const std::vector<Divergence>& divergences_;
  TargetLayout layout_;
  llvm::SmallPtrSet<const clang::Decl*, 32> seen_;
  std::optional<Mismatch> found_;
};

template <typename Visit>
void ForEachAssembly(const clang::FunctionDecl& function, const Visit& visit) {
  ForEachNode(*function.getBody(), [&](const clang::Stmt& node) {
    if (const auto* assembly = dyn_cast<clang::GCCAsmStmt>(&node)) visit(*assembly);
  });
}

// In the order of ParsedFile::definitions.
std::vector<const clang::FunctionDecl*> DefinitionsIn(const Source& source,
                                                      const ParsedFile& parsed) {
  std::vector<const clang::FunctionDecl*> found;
  for (const clang::Decl* declaration : source.context().getTranslationUnitDecl()->decls()) {
    const auto* function = dyn_cast<clang::FunctionDecl>(declaration);
    if (function != nullptr && function->doesThisDeclarationHaveABody() &&
        found.size() < parsed.file.functions.size() &&
        function->getName() == parsed.file.functions[found.size()].name) {
      found.push_back(function);
    }
  }
  return found;
}

void NoteInFunctions(const Source& source, const FileBuild& build,
                     const std::vector<Divergence>& divergences, ParsedFile& parsed) {
  const std::vector<const clang::FunctionDecl*> declarations = DefinitionsIn(source, parsed);
  std::vector<Function>& functions = parsed.file.functions;
  const bool drops_assembly = std::ranges::any_of(
      functions, [](const Function& function) { return function.traits[kHasForeignAssembly]; });
  for (size_t i = 0; i < functions.size(); ++i) {
    const clang::FunctionDecl& declaration = *declarations[i];
    Inspector inspector(source, build, divergences);
    inspector.InspectWhole(declaration);
    inspector.InspectType(declaration.getReturnType());
    parsed.definitions[i].target_checks = inspector.InspectCode(declaration.getBody());
    ForEachAssembly(declaration, [&](const clang::GCCAsmStmt& assembly) {
      if (!drops_assembly || assembly.getNumOutputs() == 0) return;
      inspector.Note(assembly.getAsmLoc(),
                     "this assembly cannot run here, so its outputs are unknown", true);
    });
    functions[i].mismatch = inspector.TakeMismatch();
  }
}

}  // namespace

void NoteMismatches(const Source& source, const FileBuild& build,
                    const std::vector<Divergence>& divergences, ParsedFile& parsed) {
  NoteInFunctions(source, build, divergences, parsed);
  for (const clang::Decl* declaration : source.context().getTranslationUnitDecl()->decls()) {
    const auto* variable = dyn_cast<clang::VarDecl>(declaration);
    if (variable == nullptr || DefinitionOf(*variable) != variable) continue;
    const auto global =
        std::ranges::find(parsed.file.globals, variable->getName(), &GlobalVariable::name);
    if (global == parsed.file.globals.end()) continue;
    Inspector inspector(source, build, divergences);
    inspector.InspectDeclaration(*variable);
    inspector.InspectCode(variable->getInit());
    for (const Divergence& divergence : divergences) {
      if (global->is_const || !divergence.names.contains(global->name)) continue;
      inspector.Note(variable->getLocation(),
                     StrCat("code that is only there for ", divergence.view->name, " may write ",
                            Quoted(global->name)),
                     false);
    }
    global->mismatch = inspector.TakeMismatch();
  }
}

}  // namespace seacoral
