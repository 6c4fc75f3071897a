#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_REDUCE_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_REDUCE_H_

#include <functional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "lib/engine/campaign/demands.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/language/replayer.h"

namespace seacoral {

// Few of the tests, in their order, that keep every label and observation, and of goals what is
// demanded. None of them could be dropped, so reducing again changes nothing. Of equals, the
// earlier test is kept. Pinned tests stay. So do the user's own, which come first.
std::vector<Ledger::Entry> Reduce(std::vector<Ledger::Entry> tests, const Demands& demands = {});

// Reduces, shrinks each test that is not shrunk yet, and reduces again. Every test that comes out
// is confirmed, and no label or observation is lost.
// `hurried` is asked before each test: once it is true, only a moment of the budget is left, and
// tests are left for a later run to shrink.
absl::StatusOr<std::vector<Ledger::Entry>> Polish(std::vector<Ledger::Entry> tests,
                                                  Replayer& replayer, absl::Duration budget,
                                                  const std::function<bool()>& hurried,
                                                  const Demands& demands = {});

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_REDUCE_H_
