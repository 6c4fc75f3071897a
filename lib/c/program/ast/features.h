#ifndef SEACORAL_LIB_C_PROGRAM_AST_FEATURES_H_
#define SEACORAL_LIB_C_PROGRAM_AST_FEATURES_H_

#include "clang/AST/Stmt.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/program.h"

namespace seacoral {

// Whether the node, without its children, uses an array, a struct or union, a float or a loop.
Traits FeaturesOf(const clang::Stmt& node, const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_FEATURES_H_
