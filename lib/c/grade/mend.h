#ifndef SEACORAL_LIB_C_GRADE_MEND_H_
#define SEACORAL_LIB_C_GRADE_MEND_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/time/time.h"
#include "lib/c/replay/runner.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// For a test that meets some of the `wanted` labels and then strays: one that meets one and ends
// cleanly, because its NULL pointers have objects, its arrays more room, or its numbers are
// smaller. If none is wanted, any clean end will do.
std::optional<Instance> Mend(Runner& runner, Instance test, const std::vector<uint32_t>& wanted,
                             absl::Time deadline);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_MEND_H_
