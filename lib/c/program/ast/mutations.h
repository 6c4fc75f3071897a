#ifndef SEACORAL_LIB_C_PROGRAM_AST_MUTATIONS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_MUTATIONS_H_

#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/syntax.h"

namespace seacoral {

// The ways to change an operator or a number that is written in the function, or to drop one of its
// statements. Of two with one span, the inner comes first.
std::vector<Mutation> ReadMutations(const clang::FunctionDecl& function, const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_MUTATIONS_H_
