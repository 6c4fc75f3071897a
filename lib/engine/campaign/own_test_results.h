#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_OWN_TEST_RESULTS_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_OWN_TEST_RESULTS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/campaign/event_reporter.h"
#include "lib/engine/campaign/job.h"
#include "lib/engine/campaign/ledger.h"
#include "seacoral/report.h"

namespace seacoral {

// What the user's own tests give a unit before any analyzer starts. They are run afresh each time,
// since no fingerprint has all that they depend on.
class OwnTestResults {
 public:
  // Runs them, if there are any, and warns of those that fail.
  static absl::StatusOr<OwnTestResults> Take(const Job& job);

  // Removes the user's tests that an earlier run stored.
  static void Forget(History& history);

  void Enter(Ledger& ledger, EventReporter& events) const;
  void AddTo(UnitReport& report) const;

  // Changes with what Enter would enter. Empty if that is nothing.
  std::string Key() const;

 private:
  OwnTests own_;
  std::vector<AnalyzerRun> outcomes_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_OWN_TEST_RESULTS_H_
