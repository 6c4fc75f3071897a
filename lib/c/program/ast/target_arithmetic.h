#ifndef SEACORAL_LIB_C_PROGRAM_AST_TARGET_ARITHMETIC_H_
#define SEACORAL_LIB_C_PROGRAM_AST_TARGET_ARITHMETIC_H_

#include <vector>

#include "lib/c/program/ast/source.h"
#include "lib/c/program/file_build.h"
#include "lib/c/program/token_text.h"

namespace seacoral {

// Integer arithmetic gives the same on two machines as long as each value fits its type on both.
struct Misfits {
  const clang::Expr* possible = nullptr;  // A computed value that may not fit on the target.
  const clang::Expr* certain = nullptr;   // A constant that does not.
  std::vector<Wrap> checks;               // They tell of each run in which a value does not.
};

// For a function's body or an initializer, and a foreign machine that is known.
Misfits FindMisfits(const clang::Stmt& code, const Source& source, const Machine& machine);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_TARGET_ARITHMETIC_H_
