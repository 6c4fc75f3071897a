#ifndef SEACORAL_LIB_C_PROGRAM_AST_DECLARATIONS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_DECLARATIONS_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/ast/types.h"
#include "lib/c/program/parsed_file.h"
#include "lib/c/program/pointer_facts.h"
#include "lib/c/program/program.h"
#include "lib/c/program/token_text.h"

namespace seacoral {

// The user's functions and globals in a translation unit that has no errors.
absl::StatusOr<ParsedFile> ReadDeclarations(const Source& source, const Machine& machine);

// The parts of ReadDeclarations, each in a file of its own.

// As SourceFile::digests.
std::map<std::string, Digests> DigestsByName(const Source& source);

// For a twin: code that lets a run choose what unset locals hold, and which number a library
// returns where any with that sign will do.
std::vector<Wrap> OtherValues(const clang::FunctionDecl& function, const Source& source);

// Adds the types that the facts name to the table.
std::vector<PointerFact> ReadPointerFacts(const clang::FunctionDecl& function, TypeTable& types);

// How a function deals with what lies outside one call of it.
struct Dealings {
  Traits traits;
  std::vector<Wrap> register_hooks;  // Around each access that may be to a hardware register.
};

Dealings ReadDealings(const clang::Stmt* code, const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_DECLARATIONS_H_
