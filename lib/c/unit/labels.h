#ifndef SEACORAL_LIB_C_UNIT_LABELS_H_
#define SEACORAL_LIB_C_UNIT_LABELS_H_

#include <cstdint>
#include <filesystem>
#include <set>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/unit/c_unit.h"
#include "lib/c/unit/reach.h"
#include "lib/config/settings.h"

namespace seacoral {

// The functions that get labels in the unit of this entry point.
absl::StatusOr<std::set<Symbol>> FunctionsToCover(const Linkage& linkage, const Settings& settings,
                                                  Symbol entry);

// The site's label, without its id and pairings.
pb::Label LabelOf(const SourceFile& file, const Site& site, const std::filesystem::path& project);

// Numbers the sites of the functions, for a unit whose sources are these files of the program.
void AddLabels(const Linkage& linkage, const Settings& settings, const std::set<Symbol>& functions,
               const std::vector<uint32_t>& files, CUnit* unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_LABELS_H_
