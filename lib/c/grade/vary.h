#ifndef SEACORAL_LIB_C_GRADE_VARY_H_
#define SEACORAL_LIB_C_GRADE_VARY_H_

#include <cstdint>
#include <set>
#include <vector>

#include "absl/time/time.h"
#include "lib/c/grade/tweak.h"
#include "lib/c/replay/runner.h"
#include "lib/c/unit/contracts.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// A short random search around a test, for what analyzers cannot see: contracts. It is the same
// for the same calls.
class Variations {
 public:
  Variations(Runner* runner, const Contracts& contracts);

  // Legal tests near this one: each breaks a clause that no earlier one did, or ends cleanly and
  // meets some of the `wanted` labels.
  std::vector<Instance> Around(const Instance& test, std::vector<uint32_t> wanted,
                               absl::Time deadline);

 private:
  Runner& runner_;
  Tweaker tweaker_;
  std::set<const Contracts::Clause*> broken_;
  int searches_ = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_VARY_H_
