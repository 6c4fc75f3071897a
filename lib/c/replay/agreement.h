#ifndef SEACORAL_LIB_C_REPLAY_AGREEMENT_H_
#define SEACORAL_LIB_C_REPLAY_AGREEMENT_H_

#include <vector>

#include "lib/c/unit/c_unit.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"

namespace seacoral {

// What the clean runs of one test saw. C and the code fix only what all of them agree on.
struct Sightings {
  Outcome first;
  Outcome moved;                  // With other addresses.
  std::vector<Outcome> variants;  // With other choices wherever C leaves one open.
  bool has_magnitudes = false;    // The variants gave comparisons other results.
  // The test's path depends on such a choice, so the exported test may take one that no run did.
  bool may_stray = false;
  std::vector<Outcome::Check> overwritten;  // What held before the first call, and not after it.
};

// What the test can expect, cut to a length that a person will read.
Outcome Agreement(const CUnit& unit, const Instance& test, const Sightings& seen);

// `stored`, without what it expects of values that are not fixed, and with what an earlier release
// left out of values that are. What the code now does differently stays as it is.
Outcome Restated(const CUnit& unit, const Instance& test, const Sightings& seen,
                 const Outcome& stored);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_REPLAY_AGREEMENT_H_
