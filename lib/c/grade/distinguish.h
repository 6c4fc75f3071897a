#ifndef SEACORAL_LIB_C_GRADE_DISTINGUISH_H_
#define SEACORAL_LIB_C_GRADE_DISTINGUISH_H_

#include <functional>

#include "absl/time/time.h"
#include "lib/c/replay/runner.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// Zeros and empty arrays hide a missing copy or a wrong operator. This gives the test distinct
// values and a few elements instead, wherever that changes its results and keeps its purpose,
// which by default is to meet the same labels.
Instance Distinguish(Runner& runner, Instance test, absl::Time deadline,
                     const std::function<bool(const Instance&)>& keeps_purpose = nullptr);

// Clears the inputs that make no difference to the test's results.
Instance WithoutIdleInputs(Runner& runner, const Instance& test, absl::Time deadline);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_DISTINGUISH_H_
