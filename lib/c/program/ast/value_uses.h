#ifndef SEACORAL_LIB_C_PROGRAM_AST_VALUE_USES_H_
#define SEACORAL_LIB_C_PROGRAM_AST_VALUE_USES_H_

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/value_uses.h"

namespace seacoral {

ValueUses ReadValueUses(const clang::FunctionDecl& function, const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_VALUE_USES_H_
