#ifndef SEACORAL_LIB_C_UNIT_ENTRY_POINTS_H_
#define SEACORAL_LIB_C_UNIT_ENTRY_POINTS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/unit/reach.h"
#include "lib/config/settings.h"

namespace seacoral {

// A word such as "vendor" could name a function or a folder. If no function has that name and a
// folder of sources has, this rewrites the pattern to say so.
void ResolveFolderNames(const Program& program, Settings& settings);

// The functions that the settings select, each once, in source order. There is at least one.
absl::StatusOr<std::vector<Symbol>> FindEntryPoints(const Linkage& linkage,
                                                    const Settings& settings,
                                                    std::vector<std::string>* warnings);

// NAME, or FILE:NAME where that alone would not tell it from another function of the program.
std::string UnitName(const Linkage& linkage, const Settings& settings, Symbol function);

bool IsExcluded(const Function& function, const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_ENTRY_POINTS_H_
