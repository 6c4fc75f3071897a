#ifndef SEACORAL_LIB_C_PROGRAM_AST_WAITS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_WAITS_H_

#include <set>
#include <string>
#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"

namespace seacoral {

// Adds a hook to each loop that does nothing but wait for a volatile global to change. Returns the
// names of those globals.
std::set<std::string> HookWaits(const clang::FunctionDecl& function, const Source& source,
                                std::vector<Wrap>& hooks);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_WAITS_H_
