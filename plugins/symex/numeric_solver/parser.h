#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_PARSER_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_PARSER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "numeric_solver/formula.h"

namespace seacoral::numeric {

// Reads CORAL's syntax, as docs/coral.md gives it. An error starts with "character N: ",
// counting from 1.
absl::StatusOr<Formula> Parse(std::string_view text);

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_PARSER_H_
