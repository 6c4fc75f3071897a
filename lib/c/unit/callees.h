#ifndef SEACORAL_LIB_C_UNIT_CALLEES_H_
#define SEACORAL_LIB_C_UNIT_CALLEES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "lib/c/unit/reach.h"
#include "lib/config/settings.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

Callee DescribeCallee(const Linkage& linkage, Symbol symbol);

std::vector<Symbol> AllFunctions(const Program& program, bool with_fixtures);

// Every function with this NAME or FILE:NAME. If there is none, the error names the option `key`.
absl::StatusOr<std::vector<Symbol>> FindFunctions(const Linkage& linkage, const Settings& settings,
                                                  absl::string_view key, const std::string& pattern,
                                                  bool with_fixtures);

// The one that the name means. It is an error if that could be either of two.
absl::StatusOr<Symbol> FindOneFunction(const Linkage& linkage, const Settings& settings,
                                       absl::string_view key, const std::string& name,
                                       bool with_fixtures);

// Finds the functions that a run calls, checks that it can, and describes them in `unit`.
// Returns the entry point, then any fixtures.
absl::StatusOr<std::vector<Symbol>> AddCallees(const Linkage& linkage, const Settings& settings,
                                               Symbol entry, UnitCode* unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_CALLEES_H_
