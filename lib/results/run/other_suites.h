#ifndef SEACORAL_LIB_RESULTS_RUN_OTHER_SUITES_H_
#define SEACORAL_LIB_RESULTS_RUN_OTHER_SUITES_H_

#include <functional>
#include <memory>

#include "lib/results/committed/suite_folder.h"
#include "lib/results/run/suite_update.h"

namespace seacoral {

using ProjectReader = std::function<absl::StatusOr<std::unique_ptr<Project>>(Settings&)>;

// A run on a part of the project also writes the suites of other functions that are missing, or
// that may name a source or a function which has moved. Their results are not reported.
absl::Status AddOtherSuites(const SuiteUpdate& update, const ProjectReader& read_project,
                            const SuiteFolder& suites, UpdatedSuites& results);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_RUN_OTHER_SUITES_H_
