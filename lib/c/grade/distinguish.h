#ifndef SEACORAL_LIB_C_GRADE_DISTINGUISH_H_
#define SEACORAL_LIB_C_GRADE_DISTINGUISH_H_

#include "absl/time/time.h"
#include "lib/c/replay/runner.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// Zeros and empty arrays hide a missing copy or a wrong operator. This gives the test distinct
// values and a few elements instead, wherever that changes its results and not its labels.
Instance Distinguish(Runner& runner, Instance test, absl::Time deadline);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_DISTINGUISH_H_
