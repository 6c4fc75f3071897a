#ifndef SEACORAL_LIB_C_GRADE_PURSUIT_H_
#define SEACORAL_LIB_C_GRADE_PURSUIT_H_

#include <optional>
#include <vector>

#include "absl/time/time.h"
#include "lib/c/replay/runner.h"
#include "lib/c/unit/c_unit.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// Looks for a test on which the suspect's fault is a defect. It edits the `seeds`, with the
// suspect's values among its favourites, and goes on from those that come nearest to the fault's
// line. Their objects are built by calls wherever the project's functions can build them.
std::optional<Instance> Pursue(Runner& runner, const CUnit& unit, const pb::Finding& suspect,
                               const std::vector<Instance>& seeds, absl::Time deadline);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_PURSUIT_H_
