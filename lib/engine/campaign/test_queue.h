#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_TEST_QUEUE_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_TEST_QUEUE_H_

#include <cstddef>
#include <cstdint>
#include <list>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/campaign/offer_checker.h"

namespace seacoral {

// Candidates that a quick run shows to be news wait here, since to confirm one takes as long as
// dozens of quick runs. Meanwhile the other analyzers leave their labels alone.
class TestQueue {
 public:
  // With `keeps_order` the tests do not depend on when the offers came, so a seed repeats them.
  TestQueue(const Ledger& ledger, bool keeps_order) : ledger_(ledger), keeps_order_(keeps_order) {}

  void Add(TriedOffer offer);

  // Takes the one that would cover the most, which often makes several others needless.
  absl::Status ConfirmNext(OfferChecker& checker, absl::Time deadline);

  void DropThoseOf(const std::string& analyzer);
  bool HasAnyOf(const std::string& analyzer) const;

  // By label: whether a waiting candidate of another analyzer meets it.
  std::vector<bool> ClaimsAgainst(const std::string& analyzer) const;

  bool empty() const { return waiting_.empty(); }
  size_t size() const { return waiting_.size(); }
  uint64_t revision() const { return revision_; }  // Grows with every change.

 private:
  size_t GainOf(const TriedOffer& offer) const;

  const Ledger& ledger_;
  const bool keeps_order_;
  std::list<TriedOffer> waiting_;
  uint64_t revision_ = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_TEST_QUEUE_H_
