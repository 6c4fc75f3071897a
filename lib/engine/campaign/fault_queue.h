#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_FAULT_QUEUE_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_FAULT_QUEUE_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <set>
#include <string>

#include "absl/status/status.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/campaign/offer_checker.h"

namespace seacoral {

// Candidates that fail wait here, since to diagnose one takes as long as to confirm dozens of
// tests, and the analyzers go on from the tests.
class FaultQueue {
 public:
  FaultQueue(OfferChecker& checker, const Ledger& ledger, absl::Duration test_timeout)
      : checker_(checker), ledger_(ledger), test_timeout_(test_timeout) {}

  absl::Status Add(TriedOffer offer, absl::Time deadline);

  // Deals with one that waits. A fault that may be news comes before the others.
  absl::Status DiagnoseNext(absl::Time deadline);

  // No fault that may be news is dropped, though past `deadline` its test is not made smaller.
  absl::Status DiagnoseRest(absl::Time deadline, const std::function<bool()>& is_cancelled);

  // Whether a fault that may be news is to go ahead of further offers, which may never cease.
  bool IsDue() const;

  // Whether DiagnoseNext has anything to do.
  bool HasWork(absl::Time deadline) const {
    return !news_.empty() || !repeats_.empty() || HasTimeForSlow(deadline);
  }
  // How long those that may be news will take, going by the ones so far.
  absl::Duration Backlog() const;

 private:
  bool IsNews(const Trial& trial);
  bool HasTimeForSlow(absl::Time deadline) const;

  OfferChecker& checker_;
  const Ledger& ledger_;
  const absl::Duration test_timeout_;
  const absl::Time start_ = absl::Now();
  absl::Duration spent_;
  absl::Duration usual_cost_ = absl::Milliseconds(30);
  std::deque<TriedOffer> news_;
  std::deque<TriedOffer> repeats_;
  std::deque<TriedOffer> slow_;  // Each may take the whole time-out. The first counts as news.
  bool has_had_slow_ = false;
  std::set<std::string> places_;
  std::set<uint32_t> labels_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_FAULT_QUEUE_H_
