#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_SEARCH_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_SEARCH_H_

#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/campaign/job.h"
#include "lib/engine/campaign/mutant_search.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/report.h"

namespace seacoral {

struct Results {
  UnitReport report;
  // The suite, numbered as in the report: the covering tests, and then those of the findings.
  std::vector<pb::Test> tests;
  std::vector<pb::Finding> findings;  // One for each test that fails, so a finding may recur.
  std::vector<MutantFate> mutants;    // In the order of their labels.
  double seconds_used = 0;            // Of its budget and the spare time.
  bool cancelled = false;
  // Cancelled before the stored results were carried over. They are as they were, and these should
  // not replace any output.
  bool provisional = false;
};

// Runs the user's tests and then the plan, starting from what the store holds, and leaves the
// results there.
absl::StatusOr<Results> Search(const Job& job);

// Runs the user's tests and the stored ones again, with no analyzer. Proofs stay if the unit has
// not changed.
absl::StatusOr<Results> ReplayStored(const Job& job);

// The stored results, with no call to the replayer. Fails unless they are of this very unit.
absl::StatusOr<Results> Recall(const Job& job);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_SEARCH_H_
