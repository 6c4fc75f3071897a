#include "lib/c/program/ast/declarations.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/ast/control_flow.h"
#include "lib/c/program/ast/lists.h"
#include "lib/c/program/ast/mutations.h"
#include "lib/c/program/ast/order.h"
#include "lib/c/program/ast/sections.h"
#include "lib/c/program/ast/stand_ins.h"
#include "lib/c/program/ast/switched_off.h"
#include "lib/c/program/ast/target_tokens.h"
#include "lib/c/program/ast/types.h"
#include "lib/c/program/ast/value_uses.h"
#include "lib/c/program/ast/vocabulary.h"
#include "lib/c/program/ast/waits.h"
#include "lib/support/status.h"
#include "llvm/ADT/SetVector.h"

namespace seacoral {
namespace {

using llvm::dyn_cast;

bool IsDeclaredNonNull(const clang::FunctionDecl& function, unsigned index) {
  return llvm::any_of(function.redecls(), [&](const clang::FunctionDecl* declaration) {
    return (index < declaration->getNumParams() &&
            declaration->getParamDecl(index)->hasAttr<clang::NonNullAttr>()) ||
           llvm::any_of(declaration->specific_attrs<clang::NonNullAttr>(),
                        [&](const clang::NonNullAttr* list) { return list->isNonNull(index); });
  });
}

bool IsInternal(const clang::FunctionDecl& function, const Source& source) {
  std::set<bool> are_private;  // Of the headers that declare it.
  for (const clang::FunctionDecl* declaration : function.redecls()) {
    const std::filesystem::path file = source.PlaceOf(declaration->getLocation()).file;
    const std::string stem = absl::AsciiStrToLower(file.stem().string());
    if (file.extension() == ".h")
      are_private.insert(absl::StrContains(stem, "priv") || absl::StrContains(stem, "internal"));
  }
  const auto* visibility = function.getAttr<clang::VisibilityAttr>();
  return are_private == std::set{true} ||
         (visibility != nullptr && visibility->getVisibility() == clang::VisibilityAttr::Hidden);
}

// What the brackets of `T p[...]` say.
void ReadBrackets(const clang::ArrayType& array, FunctionParameter& parameter) {
  parameter.is_array = true;
  if (array.getSizeModifier() == clang::ArraySizeModifier::Static) parameter.non_null = true;
  if (const auto* sized = dyn_cast<clang::ConstantArrayType>(&array)) {
    parameter.declared.elements = sized->getZExtSize();
  }
  const auto* variable = dyn_cast<clang::VariableArrayType>(&array);
  if (variable == nullptr || variable->getSizeExpr() == nullptr) return;
  const auto* length = dyn_cast<clang::DeclRefExpr>(variable->getSizeExpr()->IgnoreParenImpCasts());
  if (length != nullptr && llvm::isa<clang::ParmVarDecl>(length->getDecl())) {
    parameter.length = length->getDecl()->getName().str();
  }
}

// The outermost expression that is an annotation's argument. An assert under NDEBUG has none.
const clang::Stmt* FindArgument(const clang::Stmt& node, const Source& source) {
  const auto in_argument = [&](clang::SourceLocation location) {
    return source.AnnotationAt(location).value_or(Annotation()).in_argument;
  };
  if (in_argument(node.getBeginLoc()) && in_argument(node.getEndLoc())) return &node;
  for (const clang::Stmt* child : node.children()) {
    const clang::Stmt* found = child != nullptr ? FindArgument(*child, source) : nullptr;
    if (found != nullptr) return found;
  }
  return nullptr;
}

bool MentionsLocal(const clang::Stmt& node) {
  return AnyNode(node, [](const clang::Stmt& part) {
    const clang::VarDecl* variable = VariableNamedBy(part);
    return variable != nullptr && variable->isLocalVarDecl() && !variable->hasExternalStorage();
  });
}

// A declaration, or a statement that does nothing, such as `(void)unused;`.
bool IsPreamble(const clang::Stmt& statement, const clang::ASTContext& context) {
  const auto* expression = dyn_cast<clang::Expr>(&statement);
  return expression != nullptr ? !expression->HasSideEffects(context)
                               : llvm::isa<clang::DeclStmt, clang::NullStmt>(statement);
}

std::vector<OpeningAssert> OpeningAsserts(const clang::Stmt& body, const Source& source) {
  std::vector<OpeningAssert> asserts;
  for (const clang::Stmt* statement : body.children()) {
    const std::optional<Annotation> annotation = source.AnnotationAt(statement->getBeginLoc());
    if (!annotation && !IsPreamble(*statement, source.context())) break;
    if (!annotation || !annotation->is_assertion) continue;
    const clang::Stmt* condition = FindArgument(*statement, source);
    if (condition == nullptr || MentionsLocal(*condition)) continue;
    const clang::CharSourceRange lines =
        source.context().getSourceManager().getExpansionRange(statement->getSourceRange());
    asserts.push_back({.first_line = source.PlaceOf(lines.getBegin()).line,
                       .last_line = source.PlaceOf(lines.getEnd()).line,
                       .condition = source.TextOf(*condition)});
  }
  return asserts;
}

class DeclarationReader {
 public:
  DeclarationReader(const Source& source, const Machine& machine)
      : source_(source), machine_(machine), context_(source.context()), types_(source) {}

  absl::StatusOr<ParsedFile> Read() && {
    for (const clang::Decl* declaration : context_.getTranslationUnitDecl()->decls()) {
      if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) NoteGlobal(*variable);
      const auto* function = dyn_cast<clang::FunctionDecl>(declaration);
      if (function == nullptr) continue;
      if (!function->isImplicit() && source_.IsUserCode(function->getLocation())) {
        parsed_.file.visible.insert(function->getName().str());
      }
      NoteAlias(*function);
      if (!function->doesThisDeclarationHaveABody()) continue;
      if (function->getName() == kAssumptionsFunction) {
        SC_RETURN_IF_ERROR(ReadAssumptions(*function));
      } else if (source_.IsUserCode(function->getLocation())) {
        ReadFunction(*function);
      } else if (machine_.is_foreign() && function->isUsed() &&
                 (!function->isExternallyVisible() ||
                  function->hasAttr<clang::AlwaysInlineAttr>())) {
        ReadSystemFunction(*function);
      }
    }
    for (const clang::VarDecl* variable : globals_) ReadGlobal(*variable);
    parsed_.file.types = types_.Take();
    parsed_.file.digests = DigestsByName(source_);
    parsed_.file.sections = ReadSections(source_);
    parsed_.text = source_.text();
    parsed_.stand_ins = StandIns(source_);
    parsed_.included = source_.IncludedFiles();
    return std::move(parsed_);
  }

 private:
  void NoteGlobal(const clang::VarDecl& variable) {
    if (IsUserGlobal(variable, source_)) globals_.insert(variable.getCanonicalDecl());
  }

  void NoteAlias(const clang::FunctionDecl& function) {
    const auto note = [&](llvm::StringRef target) {
      parsed_.file.aliases[function.getName().str()] = {target.str(),
                                                        !function.isExternallyVisible()};
    };
    if (const auto* alias = function.getAttr<clang::AliasAttr>()) note(alias->getAliasee());
    if (const auto* picked = function.getAttr<clang::IFuncAttr>()) note(picked->getResolver());
  }

  void NoteFunction(const clang::FunctionDecl& used) {
    const auto [entry, is_new] = parsed_.file.declared.try_emplace(used.getName().str());
    if (!is_new) return;
    const clang::FunctionDecl& latest = *used.getMostRecentDecl();
    Declared& declared = entry->second;
    declared.prototype = types_.Describe(*latest.getFunctionType());
    for (uint32_t i = 0; i < declared.prototype.parameters.size(); ++i) {
      const clang::ParmVarDecl& parameter = *latest.getParamDecl(i);
      declared.prototype.parameters[i].name = parameter.getName().str();
      if (const auto* array = context_.getAsConstantArrayType(parameter.getOriginalType())) {
        declared.prototype.parameters[i].elements = array->getZExtSize();
      }
    }
    declared.is_system = llvm::any_of(used.redecls(), [&](const clang::FunctionDecl* other) {
      return !other->isImplicit() && !source_.IsUserCode(other->getLocation());
    });
    declared.has_body = latest.hasBody() && !latest.isExternallyVisible();
    declared.is_weak = latest.isWeak();
    declared.never_returns = latest.isNoReturn();
    declared.varies = Varies(latest, source_);
  }

  // Notes its functions and its texts.
  void NoteUsedIn(const clang::Stmt& code) {
    ForEachNode(code, [&](const clang::Stmt& node) {
      const auto* text = dyn_cast<clang::StringLiteral>(&node);
      if (text != nullptr && text->getCharByteWidth() == 1 &&
          source_.IsUserCode(text->getBeginLoc()))
        parsed_.file.texts.insert(text->getString().str());
      const auto* name = dyn_cast<clang::DeclRefExpr>(&node);
      const auto* used = name != nullptr ? dyn_cast<clang::FunctionDecl>(name->getDecl()) : nullptr;
      if (used != nullptr && !used->getName().starts_with("__builtin_")) NoteFunction(*used);
    });
  }

  // What tests pass after the named arguments. Each goes in a register, where va_arg finds it.
  void AddVariadicArguments(Function& function, Definition& definition) {
    for (int i = 1; i <= 6 && definition.argument_types.has_value(); ++i) {
      const clang::QualType type = i <= 4 ? context_.LongTy : context_.DoubleTy;
      function.parameters.push_back({.declared = types_.Describe(type), .is_spare = true});
      function.parameters.back().declared.name = absl::StrCat("variadic_", i);
      definition.argument_types->push_back(ArithmeticName(type, context_) + " ");
    }
  }

  absl::Status ReadAssumptions(const clang::FunctionDecl& function) {
    if (HasAssignment(*function.getBody())) {
      return absl::InvalidArgumentError(
          absl::StrCat(kAssumptionsFile, ": an assumption must not assign; `==' compares"));
    }
    parsed_.assumed = ReadBody(function, source_).uses;
    return absl::OkStatus();
  }

  void ReadFunction(const clang::FunctionDecl& declaration) {
    BodyFacts facts = ReadBody(declaration, source_);
    for (const clang::VarDecl* variable : facts.externs) NoteGlobal(*variable);
    Function& function = parsed_.file.functions.emplace_back();
    function.name = declaration.getName().str();
    function.place = source_.PlaceOf(declaration.getLocation());
    function.body_line = source_.PlaceOf(declaration.getBody()->getBeginLoc()).line;
    function.last_line = source_.PlaceOf(declaration.getBody()->getEndLoc()).line;
    function.signature = Signature(*declaration.getFunctionType(), {}, context_);
    function.is_static = !declaration.isExternallyVisible();
    function.is_internal = IsInternal(declaration, source_);
    function.is_weak = declaration.isWeak();
    function.runs_unasked = declaration.hasAttr<clang::ConstructorAttr>() ||
                            declaration.hasAttr<clang::DestructorAttr>();
    function.is_naked =
        llvm::any_of(declaration.specific_attrs<clang::AnnotateAttr>(),
                     [](const auto* mark) { return mark->getAnnotation() == kNakedMark; });
    function.is_variadic = declaration.isVariadic();
    function.has_prototype = declaration.hasWrittenPrototype();
    function.vocabulary = ReadVocabulary(declaration, source_);
    function.value_uses = ReadValueUses(declaration, source_);
    for (unsigned i = 0; i < declaration.getNumParams(); ++i) {
      function.parameters.push_back(ReadParameter(declaration, i));
    }
    function.result = types_.Describe(declaration.getReturnType());
    function.uses = std::move(facts.uses);
    function.opening_asserts = OpeningAsserts(*declaration.getBody(), source_);
    function.switched_off = SwitchedOffBlocks(*declaration.getBody(), source_);
    function.facts = ReadPointerFacts(declaration, types_);
    Dealings dealings = ReadDealings(declaration.getBody(), source_);
    function.traits = dealings.traits;
    function.traits[kWritesThroughPointers] = WritesThroughPointer(declaration);
    Reordering reordering = OtherOrder(declaration, source_);
    function.open_orders = ReadOpenOrders(reordering, source_);
    Definition& definition =
        parsed_.definitions.emplace_back(Define(declaration, std::move(facts.body)));
    if (source_.needs_mutations()) definition.body.mutations = ReadMutations(declaration, source_);
    definition.flow = ReadControlFlow(declaration, source_);
    definition.surrounding_hooks = std::move(dealings.register_hooks);
    function.awaited = HookWaits(declaration, source_, definition.surrounding_hooks);
    function.taken_types = HookLists(declaration, source_, types_, definition.surrounding_hooks);
    definition.other_choices = std::move(reordering.wraps);
    // Foreign assembly is left out, and what it would have set is zero in the exported suite too.
    if (!function.traits[kHasForeignAssembly]) {
      std::ranges::move(OtherValues(declaration, source_),
                        std::back_inserter(definition.other_choices));
    }
    if (function.is_variadic) AddVariadicArguments(function, definition);
    NoteFunction(declaration);
    NoteUsedIn(*declaration.getBody());
  }

  // It may touch registers, or call what needs a stub.
  void ReadSystemFunction(const clang::FunctionDecl& declaration) {
    ReadFunction(declaration);
    parsed_.file.functions.back().is_system = parsed_.file.functions.back().is_static = true;
    parsed_.definitions.back().argument_types.reset();
  }

  FunctionParameter ReadParameter(const clang::FunctionDecl& function, unsigned index) {
    const clang::ParmVarDecl& declaration = *function.getParamDecl(index);
    FunctionParameter parameter{.declared = types_.Describe(declaration.getType())};
    parameter.declared.name = declaration.getName().empty() ? absl::StrCat("arg", index + 1)
                                                            : declaration.getName().str();
    parameter.non_null =
        declaration.getType()->isPointerType() && IsDeclaredNonNull(function, index);
    parameter.is_list = IsList(declaration.getOriginalType(), context_);
    if (const clang::ArrayType* array = context_.getAsArrayType(declaration.getOriginalType())) {
      ReadBrackets(*array, parameter);
    }
    return parameter;
  }

  Definition Define(const clang::FunctionDecl& function, Body body) const {
    const clang::SourceManager& manager = context_.getSourceManager();
    Definition definition{.body = std::move(body), .argument_types = ArgumentTypes(function)};
    definition.is_on_demand =
        function.isInlined() ||
        !manager.isWrittenInMainFile(manager.getExpansionLoc(function.getLocation())) ||
        source_.PlaceOf(function.getLocation()).file.extension() == ".h";
    definition.is_inline_only =
        context_.GetGVALinkageForFunction(&function) == clang::GVA_AvailableExternally;
    if (function.getName() == "main" && function.getReturnType()->isIntegerType()) {
      definition.implicit_return = source_.SpanOf(*function.getBody()).last;
    }
    return definition;
  }

  std::optional<std::vector<std::string>> ArgumentTypes(const clang::FunctionDecl& function) const {
    std::vector<std::string> names;
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
      std::optional<std::string> name = types_.ArgumentType(parameter->getType());
      if (!name) return std::nullopt;
      names.push_back(*std::move(name));
    }
    return names;
  }

  void ReadGlobal(const clang::VarDecl& first) {
    const clang::VarDecl* definition = DefinitionOf(first);
    const clang::VarDecl& placed = definition != nullptr ? *definition : first;
    // A later declaration may complete an array.
    const clang::QualType type = placed.getType()->isIncompleteType()
                                     ? first.getMostRecentDecl()->getType()
                                     : placed.getType();
    GlobalVariable& global = parsed_.file.globals.emplace_back();
    global.name = first.getName().str();
    global.place = source_.PlaceOf(placed.getLocation());
    global.type = types_.Add(type);
    global.is_static = !first.isExternallyVisible();
    global.is_const = context_.getBaseElementType(type).isConstQualified();
    global.is_volatile = context_.getBaseElementType(type).isVolatileQualified();
    global.is_weak = first.getMostRecentDecl()->isWeak();
    global.is_defined = definition != nullptr;
    global.at_file_scope = llvm::any_of(
        first.redecls(), [](const clang::VarDecl* other) { return !other->isLocalVarDecl(); });
    if (const clang::Expr* initializer = first.getAnyInitializer()) {
      global.has_initializer = true;
      global.uses = UsesOf(*initializer, source_);
      global.has_fixed_addresses = ReadDealings(initializer, source_).traits[kHasFixedAddresses];
      NoteUsedIn(*initializer);
    }
    if (first.getStorageClass() == clang::SC_Register) parsed_.unaddressable.insert(global.name);
  }

  const Source& source_;
  const Machine& machine_;
  clang::ASTContext& context_;
  TypeTable types_;
  llvm::SetVector<const clang::VarDecl*> globals_;
  ParsedFile parsed_;
};

}  // namespace

absl::StatusOr<ParsedFile> ReadDeclarations(const Source& source, const Machine& machine) {
  return DeclarationReader(source, machine).Read();
}

}  // namespace seacoral
