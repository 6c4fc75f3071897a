#ifndef SEACORAL_LIB_C_PROGRAM_AST_OPEN_ORDERS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_OPEN_ORDERS_H_

#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/program.h"

namespace seacoral {

// Operands share memory if they reach it by the same names, as `next(r)` and `r->at` do.
std::vector<OpenOrder> ReadOpenOrders(const clang::FunctionDecl& function, const Source& source);

// Whether the function's own code may write memory through a pointer.
bool WritesThroughPointer(const clang::FunctionDecl& function);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_OPEN_ORDERS_H_
