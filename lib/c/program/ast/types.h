#ifndef SEACORAL_LIB_C_PROGRAM_AST_TYPES_H_
#define SEACORAL_LIB_C_PROGRAM_AST_TYPES_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "clang/AST/Type.h"
#include "lib/c/program/ast/source.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// The types of one translation unit, as the input model describes them.
class TypeTable {
 public:
  explicit TypeTable(const Source& source);

  // The index of the type's entry, which is added, with all that it reaches, if it is new.
  uint32_t Add(clang::QualType type);

  // A parameter or a result of this type, which has decayed already. It has no name yet.
  Parameter Describe(clang::QualType type);

  Prototype Describe(const clang::FunctionType& function);

  // "struct T", then its typedef names, as far as file scope has them.
  std::vector<std::string> NamesOf(const clang::TagDecl& tag) const;

  // The type through which a caller reads an argument; nothing if it has no name at file scope.
  std::optional<std::string> ArgumentType(clang::QualType type) const;

  std::vector<Type> Take() { return std::move(types_); }

 private:
  enum class Style : uint8_t { kCanonical, kAsWritten };

  clang::QualType Unqualified(clang::QualType type) const;
  Type Build(clang::QualType type);
  void BuildEnum(const clang::EnumDecl& declaration, Type& entry) const;
  void BuildRecord(const clang::RecordDecl& record, Type& entry);
  bool IsPrivateToLibrary(const clang::RecordDecl& record) const;

  Spelling Spell(clang::QualType type, Style style) const;
  std::optional<std::string> Declare(clang::QualType type, std::string declarator,
                                     Style style) const;
  std::optional<std::string> ParameterList(const clang::FunctionType& function, Style style) const;
  std::optional<std::string> Specifier(clang::QualType type, Style style) const;

  const Source& source_;
  clang::ASTContext& context_;
  std::vector<Type> types_;
  std::map<const clang::Type*, uint32_t> indexes_;
  std::map<const clang::TagDecl*, std::vector<std::string>> typedef_names_;
};

// As Clang prints the type, without typedefs and its own qualifiers.
std::string CanonicalName(clang::QualType type, const clang::ASTContext& context);

// An arithmetic type in C that needs no declaration: an enum is given as its integer type.
std::string ArithmeticName(clang::QualType type, const clang::ASTContext& context);

// Function::signature. Without a prototype, the parameters are taken to be `arguments`.
std::string Signature(const clang::FunctionType& function,
                      llvm::ArrayRef<clang::QualType> arguments, const clang::ASTContext& context);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_TYPES_H_
