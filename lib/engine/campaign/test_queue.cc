#include "lib/engine/campaign/test_queue.h"

#include <algorithm>
#include <utility>

namespace seacoral {

void TestQueue::Add(TriedOffer offer) {
  ++revision_;
  waiting_.push_back(std::move(offer));
}

size_t TestQueue::GainOf(const TriedOffer& offer) const {
  return std::ranges::count_if(offer.trial.test.labels(),
                               [&](uint32_t label) { return ledger_.LacksTest(label); });
}

absl::Status TestQueue::ConfirmNext(OfferChecker& checker, absl::Time deadline) {
  ++revision_;
  const auto gain = [&](const TriedOffer& offer) { return GainOf(offer); };
  const auto best = keeps_order_ ? waiting_.begin() : std::ranges::max_element(waiting_, {}, gain);
  const TriedOffer next = std::move(*best);
  waiting_.erase(best);
  const absl::Status status = checker.Answer(next, deadline);
  waiting_.remove_if([&](const TriedOffer& offer) { return !ledger_.IsNew(offer.trial.test); });
  return status;
}

void TestQueue::DropThoseOf(const std::string& analyzer) {
  revision_ += waiting_.remove_if(
      [&](const TriedOffer& offer) { return offer.candidate.analyzer == analyzer; });
}

bool TestQueue::HasAnyOf(const std::string& analyzer) const {
  return std::ranges::any_of(
      waiting_, [&](const TriedOffer& offer) { return offer.candidate.analyzer == analyzer; });
}

std::vector<bool> TestQueue::ClaimsAgainst(const std::string& analyzer) const {
  std::vector<bool> claims(ledger_.label_count() + 1);
  for (const TriedOffer& offer : waiting_) {
    if (offer.candidate.analyzer == analyzer) continue;
    for (const uint32_t label : offer.trial.test.labels()) {
      if (ledger_.LacksTest(label)) claims[label] = true;
    }
  }
  return claims;
}

}  // namespace seacoral
