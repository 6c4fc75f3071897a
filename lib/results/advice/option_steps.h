#ifndef SEACORAL_LIB_RESULTS_ADVICE_OPTION_STEPS_H_
#define SEACORAL_LIB_RESULTS_ADVICE_OPTION_STEPS_H_

#include <set>
#include <string>
#include <vector>

#include "lib/config/settings.h"
#include "seacoral/report.h"

namespace seacoral {

// The exact configuration for each option that a reason names, as "raise KEY" or "set KEY = VALUE".
// Also for stubbing the library's `calls` that lead up to the label. The settings are the unit's
// own.
std::vector<NextStep> OptionSteps(const std::string& reason, const std::set<std::string>& calls,
                                  const UnitReport& unit, const Settings& settings);

// A list in TOML, with one more item.
std::string ListWith(Settings::Names items, const std::string& item);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_ADVICE_OPTION_STEPS_H_
