#ifndef SEACORAL_LIB_C_PROGRAM_AST_SURROUNDINGS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_SURROUNDINGS_H_

#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/program.h"
#include "lib/c/program/token_text.h"

namespace seacoral {

// How a function deals with what lies outside one call of it.
struct Dealings {
  Traits traits;
  std::vector<Wrap> register_hooks;  // Around each access that may be to a hardware register.
};

Dealings ReadDealings(const clang::FunctionDecl& function, const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_SURROUNDINGS_H_
