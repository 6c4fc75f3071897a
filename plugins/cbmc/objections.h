#ifndef SEACORAL_PLUGINS_CBMC_OBJECTIONS_H_
#define SEACORAL_PLUGINS_CBMC_OBJECTIONS_H_

#include <functional>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral::cbmc {

// For each function that CBMC may read otherwise than Clang does: the construct, with its place.
using Objections = std::map<std::string, std::string, std::less<>>;

// Has the program in vet/ read the unit's sources, each after `header`.
absl::StatusOr<Objections> FindObjections(const plugin::Host& host, const std::string& header);

}  // namespace seacoral::cbmc

#endif  // SEACORAL_PLUGINS_CBMC_OBJECTIONS_H_
