#ifndef SEACORAL_PLUGINS_CORAL_SOLVER_PARSER_H_
#define SEACORAL_PLUGINS_CORAL_SOLVER_PARSER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "coral/solver/formula.h"

namespace seacoral::coral {

// Reads CORAL's syntax, as docs/coral.md gives it. An error starts with "character N: ",
// counting from 1.
absl::StatusOr<Formula> Parse(std::string_view text);

}  // namespace seacoral::coral

#endif  // SEACORAL_PLUGINS_CORAL_SOLVER_PARSER_H_
