#ifndef SEACORAL_LIB_PROGRAM_AST_ORDER_H_
#define SEACORAL_LIB_PROGRAM_AST_ORDER_H_

#include <vector>

#include "clang/AST/Decl.h"
#include "lib/program/ast/source.h"
#include "lib/program/token_text.h"

namespace seacoral {

// For a twin: code that evaluates arguments, operands and initializers in the opposite order to
// Clang's, wherever C allows that and it could matter.
std::vector<Wrap> OtherOrder(const clang::FunctionDecl& function, const Source& source);

// The operands that it reorders.
std::vector<const clang::Expr*> UnorderedOperands(const clang::FunctionDecl& function,
                                                  const Source& source);

// Whether the function's own code may write memory through a pointer.
bool WritesThroughPointer(const clang::FunctionDecl& function);

}  // namespace seacoral

#endif  // SEACORAL_LIB_PROGRAM_AST_ORDER_H_
