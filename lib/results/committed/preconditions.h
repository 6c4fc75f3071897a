#ifndef SEACORAL_LIB_RESULTS_COMMITTED_PRECONDITIONS_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_PRECONDITIONS_H_

#include <string>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "seacoral/report.h"

namespace seacoral {

// As Campaign::AssumePreconditions.
absl::StatusOr<std::string> AssumePreconditions(const Report& report, const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_PRECONDITIONS_H_
