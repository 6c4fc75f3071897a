#ifndef SEACORAL_LIB_C_PROGRAM_AST_CONTROL_FLOW_H_
#define SEACORAL_LIB_C_PROGRAM_AST_CONTROL_FLOW_H_

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/token_flow.h"

namespace seacoral {

TokenFlow ReadControlFlow(const clang::FunctionDecl& function, const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_CONTROL_FLOW_H_
