#ifndef SEACORAL_LIB_C_PROGRAM_AST_GUARD_H_
#define SEACORAL_LIB_C_PROGRAM_AST_GUARD_H_

#include <optional>
#include <string>
#include <vector>

#include "clang/AST/Expr.h"
#include "lib/c/program/ast/source.h"

namespace seacoral {

// C that holds only if evaluating the expression cannot fault or read what was never set, and that
// is itself always harmless. Nothing if the expression has a side effect or is not understood.
// `jumps` go from a goto or a switch to its target.
std::optional<std::string> WriteGuard(const clang::Expr& expression, const std::vector<Span>& jumps,
                                      const Source& source);

// The array that this pointer is the decay of, or null.
const clang::Expr* DecayedArray(const clang::Expr& pointer);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_GUARD_H_
