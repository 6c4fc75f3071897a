#ifndef SEACORAL_LIB_C_PROGRAM_AST_DECLARATIONS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_DECLARATIONS_H_

#include "absl/status/statusor.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/parsed_file.h"

namespace seacoral {

// The user's functions and globals in a translation unit that has no errors.
absl::StatusOr<ParsedFile> ReadDeclarations(const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_DECLARATIONS_H_
