#ifndef SEACORAL_LIB_C_PROGRAM_AST_SWITCHED_OFF_H_
#define SEACORAL_LIB_C_PROGRAM_AST_SWITCHED_OFF_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "clang/AST/Stmt.h"
#include "lib/c/program/ast/source.h"

namespace seacoral {

// The lines of the braces of each block that a setting such as `if (USE_TABLE)` switches off,
// whatever the compiler and the machine.
std::vector<std::pair<uint32_t, uint32_t>> SwitchedOffBlocks(const clang::Stmt& body,
                                                             const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_SWITCHED_OFF_H_
