#ifndef SEACORAL_LIB_C_PROGRAM_AST_ORDER_H_
#define SEACORAL_LIB_C_PROGRAM_AST_ORDER_H_

#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/program.h"
#include "lib/c/program/token_text.h"

namespace seacoral {

struct Reordering {
  std::vector<Wrap> wraps;
  std::vector<std::vector<const clang::Expr*>> unordered;  // Each expression's reordered operands.
};

// For a twin: code that evaluates arguments, operands and initializers in the opposite order to
// Clang's, wherever C allows that and it could matter.
Reordering OtherOrder(const clang::FunctionDecl& function, const Source& source);

// Operands share memory if they reach it by the same names, as `next(r)` and `r->at` do.
std::vector<OpenOrder> ReadOpenOrders(const Reordering& reordering, const Source& source);

// Whether the function's own code may write memory through a pointer.
bool WritesThroughPointer(const clang::FunctionDecl& function);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_ORDER_H_
