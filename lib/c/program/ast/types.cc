#include "lib/c/program/ast/types.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/TargetInfo.h"
#include "lib/support/clang_versions.h"

namespace seacoral {
namespace {

using clang::QualType;

// Stands for the declared name while a declarator is built. No type's name has it.
constexpr char kNameMark[] = "@";

std::string QualifierText(unsigned qualifiers) {
  return absl::StrCat((qualifiers & clang::Qualifiers::Const) != 0 ? "const " : "",
                      (qualifiers & clang::Qualifiers::Volatile) != 0 ? "volatile " : "");
}

bool IsVisibleAtFileScope(const clang::NamedDecl& declaration) {
  return declaration.getIdentifier() != nullptr && declaration.getLocation().isValid() &&
         declaration.getParentFunctionOrMethod() == nullptr;
}

bool IsReserved(const std::string& name) { return absl::StartsWith(name, "_"); }

Type::Kind ScalarKind(QualType type) {
  const auto* builtin = type->getAs<clang::BuiltinType>();
  if (builtin == nullptr) return Type::kOpaque;
  switch (builtin->getKind()) {
    case clang::BuiltinType::Void:
      return Type::kVoid;
    case clang::BuiltinType::Bool:
      return Type::kBool;
    case clang::BuiltinType::Float:
    case clang::BuiltinType::Double:
    case clang::BuiltinType::LongDouble:
      return Type::kFloat;
    default:
      return builtin->isInteger() ? Type::kInteger : Type::kOpaque;
  }
}

}  // namespace

TypeTable::TypeTable(const Source& source) : source_(source), context_(source.context()) {
  for (const clang::Decl* declaration : context_.getTranslationUnitDecl()->decls()) {
    const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(declaration);
    if (alias == nullptr || !alias->isFirstDecl() || !IsVisibleAtFileScope(*alias)) continue;
    const QualType type = alias->getUnderlyingType().getCanonicalType();
    if (const clang::TagDecl* tag = type->getAsTagDecl(); tag != nullptr && !type.hasQualifiers()) {
      typedef_names_[tag->getCanonicalDecl()].push_back(alias->getName().str());
    }
  }
}

QualType TypeTable::Unqualified(QualType type) const {
  clang::Qualifiers dropped;
  return context_.getUnqualifiedArrayType(type, dropped);
}

uint32_t TypeTable::Add(QualType type) {
  type = Unqualified(type.getAtomicUnqualifiedType().getCanonicalType()).getCanonicalType();
  const auto [known, is_new] = indexes_.try_emplace(type.getTypePtr(), types_.size());
  if (is_new) {
    // The index is taken first, since a type may reach itself.
    types_.emplace_back();
    Type entry = Build(type);
    types_[known->second] = std::move(entry);
  }
  return known->second;
}

Type TypeTable::Build(QualType type) {
  Type entry = {.spelling = Spell(type, Style::kCanonical)};
  if (type->isFunctionType()) {
    entry.kind = Type::kFunction;
    entry.prototype = Describe(*type->castAs<clang::FunctionType>());
    return entry;
  }
  const bool is_sized = !type->isIncompleteType() && type->isConstantSizeType();
  if (is_sized) entry.size = context_.getTypeSizeInChars(type).getQuantity();
  const bool is_array = type->isIncompleteArrayType() || (is_sized && type->isArrayType());
  entry.alignment = is_sized || is_array ? context_.getTypeAlignInChars(type).getQuantity() : 1;
  if (type->isPointerType()) {
    entry.kind = Type::kPointer;
    entry.element = Add(type->getPointeeType());
  } else if (is_array) {
    entry.kind = Type::kArray;
    entry.element = Add(context_.getAsArrayType(type)->getElementType());
    if (is_sized) entry.count = context_.getAsConstantArrayType(type)->getZExtSize();
  } else if (const clang::RecordDecl* record = type->getAsRecordDecl()) {
    entry.names = NamesOf(*record);
    if (is_sized && !IsPrivateToLibrary(*record)) BuildRecord(*record, entry);
  } else if (const auto* enumeration = type->getAs<clang::EnumType>()) {
    if (is_sized) BuildEnum(*enumeration->getDecl(), entry);
  } else {
    entry.kind = ScalarKind(type);
    // Tests hold a float that is wider than a double in the host's format.
    if (entry.kind == Type::kFloat && entry.size > kHost.double_size &&
        context_.getTargetInfo().getMaxPointerWidth() != CHAR_BIT * kHost.pointer_size) {
      entry.kind = Type::kOpaque;
    }
    entry.is_signed = type->isSignedIntegerType();
    entry.is_character = type->isCharType();
  }
  return entry;
}

void TypeTable::BuildEnum(const clang::EnumDecl& declaration, Type& entry) const {
  entry.kind = Type::kEnum;
  entry.is_signed = declaration.getIntegerType()->isSignedIntegerType();
  for (const clang::EnumConstantDecl* constant : declaration.enumerators()) {
    entry.enumerators.push_back({.name = constant->getName().str(),
                                 .value = constant->getInitVal().extOrTrunc(64).getSExtValue()});
  }
}

void TypeTable::BuildRecord(const clang::RecordDecl& record, Type& entry) {
  entry.kind = record.isUnion() ? Type::kUnion : Type::kStruct;
  for (const clang::FieldDecl* member : record.fields()) {
    if (member->isUnnamedBitField()) continue;
    entry.fields.push_back(
        {.name = member->getName().str(),
         .type = Add(member->getType()),
         .bit_offset = context_.getFieldOffset(member),
         .bit_width = member->isBitField() ? BitWidthOf(*member) : 0,
         .is_const = context_.getBaseElementType(member->getType()).isConstQualified()});
  }
}

// Such as FILE and pthread_mutex_t, whose members only the C library may set.
bool TypeTable::IsPrivateToLibrary(const clang::RecordDecl& record) const {
  if (source_.IsUserCode(record.getLocation())) return false;
  return IsReserved(record.getName().str()) ||
         std::ranges::all_of(record.fields(), [](const clang::FieldDecl* field) {
           return IsReserved(field->getName().str());
         });
}

std::vector<std::string> TypeTable::NamesOf(const clang::TagDecl& tag) const {
  std::vector<std::string> names;
  if (IsVisibleAtFileScope(tag)) {
    names.push_back(absl::StrCat(tag.getKindName().str(), " ", tag.getName().str()));
  }
  if (const auto aliases = typedef_names_.find(tag.getCanonicalDecl());
      aliases != typedef_names_.end()) {
    names.insert(names.end(), aliases->second.begin(), aliases->second.end());
  }
  return names;
}

Parameter TypeTable::Describe(QualType type) {
  type = type.getAtomicUnqualifiedType();
  Parameter parameter = {.type = Add(type), .spelling = Spell(type, Style::kAsWritten)};
  if (type->isPointerType()) {
    parameter.pointee = Spell(Unqualified(type->getPointeeType()), Style::kAsWritten);
    parameter.points_to_const =
        context_.getBaseElementType(type->getPointeeType()).isConstQualified();
  }
  return parameter;
}

Prototype TypeTable::Describe(const clang::FunctionType& function) {
  Prototype described = {.result = Describe(function.getReturnType()),
                         .signature = Signature(function, {}, context_)};
  if (const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(&function)) {
    for (const QualType type : prototype->param_types())
      described.parameters.push_back(Describe(type));
    described.is_variadic = prototype->isVariadic();
  }
  return described;
}

std::optional<std::string> TypeTable::ArgumentType(QualType type) const {
  type = type.getAtomicUnqualifiedType();
  if (type->isPointerType()) return "void *";
  if (type->isArithmeticType()) return ArithmeticName(type, context_) + " ";
  return Declare(type, "", Style::kAsWritten);
}

Spelling TypeTable::Spell(QualType type, Style style) const {
  const std::optional<std::string> declaration = Declare(type, kNameMark, style);
  if (!declaration) return {};
  const size_t mark = declaration->find(kNameMark);
  return {.prefix = declaration->substr(0, mark), .suffix = declaration->substr(mark + 1)};
}

// Clang's own printer would name local and unnamed types, and the variables in a `typeof` or in an
// array's length, none of which a test can use.
std::optional<std::string> TypeTable::Declare(QualType type, std::string declarator,
                                              Style style) const {
  const unsigned qualifiers = type.getCVRQualifiers();
  if (const auto* alias = type->getAs<clang::TypedefType>();
      style == Style::kAsWritten && alias != nullptr && IsVisibleAtFileScope(*alias->getDecl())) {
    return absl::StrCat(QualifierText(qualifiers & ~alias->desugar().getCVRQualifiers()),
                        alias->getDecl()->getName().str(), " ", declarator);
  }
  if (type->isPointerType()) {
    return Declare(type->getPointeeType(), absl::StrCat("*", QualifierText(qualifiers), declarator),
                   style);
  }
  if ((type->isArrayType() || type->isFunctionType()) && absl::StartsWith(declarator, "*")) {
    declarator = absl::StrCat("(", declarator, ")");
  }
  if (const clang::ArrayType* array = context_.getAsArrayType(type)) {
    if (array->getElementType()->isVariableArrayType()) return std::nullopt;
    const auto* sized = llvm::dyn_cast<clang::ConstantArrayType>(array);
    absl::StrAppend(&declarator, "[", sized != nullptr ? absl::StrCat(sized->getZExtSize()) : "",
                    "]");
    return Declare(array->getElementType(), declarator, style);
  }
  if (const auto* function = type->getAs<clang::FunctionType>()) {
    const std::optional<std::string> parameters = ParameterList(*function, style);
    if (!parameters) return std::nullopt;
    return Declare(function->getReturnType(), absl::StrCat(declarator, "(", *parameters, ")"),
                   style);
  }
  const std::optional<std::string> specifier = Specifier(type, style);
  if (!specifier) return std::nullopt;
  return absl::StrCat(QualifierText(qualifiers), *specifier, " ", declarator);
}

std::optional<std::string> TypeTable::ParameterList(const clang::FunctionType& function,
                                                    Style style) const {
  const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(&function);
  if (prototype == nullptr) return "";
  std::vector<std::string> parameters;
  for (const QualType type : prototype->param_types()) {
    const std::optional<std::string> parameter = Declare(type, "", style);
    if (!parameter) return std::nullopt;
    parameters.emplace_back(absl::StripTrailingAsciiWhitespace(*parameter));
  }
  if (prototype->isVariadic()) parameters.emplace_back("...");
  return parameters.empty() ? "void" : absl::StrJoin(parameters, ", ");
}

std::optional<std::string> TypeTable::Specifier(QualType type, Style style) const {
  if (const auto* atomic = type->getAs<clang::AtomicType>()) {
    const std::optional<std::string> value = Declare(atomic->getValueType(), "", style);
    if (!value) return std::nullopt;
    return absl::StrCat("_Atomic(", absl::StripTrailingAsciiWhitespace(*value), ")");
  }
  const clang::TagDecl* tag = type->getAsTagDecl();
  if (tag == nullptr) return CanonicalName(type, context_);
  const std::vector<std::string> names = NamesOf(*tag);
  if (names.empty()) return std::nullopt;
  if (style == Style::kAsWritten) return names.front();
  const auto alias = std::ranges::find_if(names, [](const std::string& name) {
    return !IsReserved(name) && !absl::StrContains(name, ' ');
  });
  return alias != names.end() ? *alias : names.front();
}

std::string CanonicalName(QualType type, const clang::ASTContext& context) {
  clang::PrintingPolicy policy(context.getLangOpts());
  policy.Bool = false;
  policy.AnonymousTagLocations = false;
  return type.getCanonicalType().getUnqualifiedType().getAsString(policy);
}

std::string ArithmeticName(QualType type, const clang::ASTContext& context) {
  const auto* enumeration = type->getAs<clang::EnumType>();
  return CanonicalName(enumeration != nullptr ? enumeration->getDecl()->getIntegerType() : type,
                       context);
}

std::string Signature(const clang::FunctionType& function, llvm::ArrayRef<QualType> arguments,
                      const clang::ASTContext& context) {
  const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(&function);
  // An enum is compatible with its integer type.
  const auto name = [&](QualType type) {
    return type->isArithmeticType() ? ArithmeticName(type, context) : CanonicalName(type, context);
  };
  std::vector<std::string> parameters;
  for (const QualType type : prototype != nullptr ? prototype->getParamTypes() : arguments) {
    parameters.push_back(name(type));
  }
  if (prototype != nullptr && prototype->isVariadic()) parameters.emplace_back("...");
  return absl::StrCat(name(function.getReturnType()), "(", absl::StrJoin(parameters, ", "), ")");
}

}  // namespace seacoral
