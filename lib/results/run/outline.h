#ifndef SEACORAL_LIB_RESULTS_RUN_OUTLINE_H_
#define SEACORAL_LIB_RESULTS_RUN_OUTLINE_H_

#include <functional>
#include <string>

#include "lib/engine/language/project.h"
#include "seacoral/campaign.h"

namespace seacoral {

// The project's units and their labels, with no results. Logs what is wrong with their settings.
// Fails if no unit can be made.
absl::StatusOr<Report> OutlineProject(const Project& project, const Settings& settings,
                                      const std::function<void(Level, const std::string&)>& log);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_RUN_OUTLINE_H_
