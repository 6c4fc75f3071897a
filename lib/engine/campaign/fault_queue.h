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
  FaultQueue(OfferChecker& checker, const Ledger& ledger) : checker_(checker), ledger_(ledger) {}

  absl::Status Add(TriedOffer offer, absl::Time deadline);

  // Deals with one that waits. A fault that may be news comes before the others.
  absl::Status DiagnoseNext(absl::Time deadline);

  // No fault that may be news is dropped, though past `deadline` its test is not made smaller.
  absl::Status DiagnoseRest(absl::Time deadline, const std::function<bool()>& is_cancelled);

  // Whether a fault that may be news is to go ahead of further offers, which may never cease.
  bool IsDue() const;

  bool empty() const { return news_.empty() && repeats_.empty(); }
  size_t news() const { return news_.size(); }

 private:
  bool IsNews(const Trial& trial);

  OfferChecker& checker_;
  const Ledger& ledger_;
  const absl::Time start_ = absl::Now();
  absl::Duration spent_;
  std::deque<TriedOffer> news_;
  std::deque<TriedOffer> repeats_;
  std::set<std::string> places_;
  std::set<uint32_t> labels_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_FAULT_QUEUE_H_
