#ifndef SEACORAL_LIB_RESULTS_RUN_REPORTS_H_
#define SEACORAL_LIB_RESULTS_RUN_REPORTS_H_

#include "absl/status/status.h"
#include "lib/results/run/suite_update.h"

namespace seacoral {

// Writes what report.enable and lcov.enable ask for, once the suite is written, and lists it in the
// report.
absl::Status WriteReports(const Pass& pass, SourceIndex& sources, UpdatedSuites& results);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_RUN_REPORTS_H_
