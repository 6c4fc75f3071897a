#ifndef SEACORAL_LIB_C_PROGRAM_AST_AS_GCC_H_
#define SEACORAL_LIB_C_PROGRAM_AST_AS_GCC_H_

#include "clang/Lex/Preprocessor.h"
#include "lib/c/program/file_build.h"

namespace seacoral {

// Makes the user's files take the `#if` branches of this gcc. The system's headers keep Clang's
// branches, because Clang cannot parse what they say to gcc.
void PassForGcc(GccVersion version, clang::Preprocessor& preprocessor);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_AS_GCC_H_
