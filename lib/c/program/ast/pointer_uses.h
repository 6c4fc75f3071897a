#ifndef SEACORAL_LIB_C_PROGRAM_AST_POINTER_USES_H_
#define SEACORAL_LIB_C_PROGRAM_AST_POINTER_USES_H_

#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/types.h"
#include "lib/c/program/pointer_facts.h"

namespace seacoral {

// Adds the types that the facts name to the table.
std::vector<PointerFact> ReadPointerFacts(const clang::FunctionDecl& function, TypeTable* types);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_POINTER_USES_H_
