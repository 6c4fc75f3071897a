#ifndef SEACORAL_LIB_C_PROGRAM_AST_CHOICES_H_
#define SEACORAL_LIB_C_PROGRAM_AST_CHOICES_H_

#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/token_text.h"

namespace seacoral {

// For a twin: code that lets a run choose what unset locals hold, and which number a library
// returns where any with that sign will do.
std::vector<Wrap> OtherValues(const clang::FunctionDecl& function, const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_CHOICES_H_
