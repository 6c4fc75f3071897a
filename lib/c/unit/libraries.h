#ifndef SEACORAL_LIB_C_UNIT_LIBRARIES_H_
#define SEACORAL_LIB_C_UNIT_LIBRARIES_H_

#include <set>
#include <string>
#include <vector>

#include "lib/c/unit/reach.h"
#include "lib/config/settings.h"

namespace seacoral {

std::vector<std::string> LinkFlags(const Settings& settings);

// The functions that the sources use and the user's libraries define. Runs the linker if there are
// any libraries.
std::set<std::string> LinkedFunctions(const Linkage& linkage, const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_LIBRARIES_H_
