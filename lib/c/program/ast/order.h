#ifndef SEACORAL_LIB_C_PROGRAM_AST_ORDER_H_
#define SEACORAL_LIB_C_PROGRAM_AST_ORDER_H_

#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/token_text.h"

namespace seacoral {

// For a twin: code that evaluates arguments, operands and initializers in the opposite order to
// Clang's, wherever C allows that and it could matter.
std::vector<Wrap> OtherOrder(const clang::FunctionDecl& function, const Source& source);

// The operands that it reorders, for each expression.
std::vector<std::vector<const clang::Expr*>> UnorderedOperands(const clang::FunctionDecl& function,
                                                               const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_ORDER_H_
