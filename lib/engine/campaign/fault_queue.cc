#include "lib/engine/campaign/fault_queue.h"

#include <algorithm>
#include <utility>

#include "absl/time/clock.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

// Beyond this the oldest is dealt with at once, which slows an analyzer that offers without end.
constexpr size_t kMostWaiting = 512;
// With more time for each, the checker's own limit keeps one from taking the others' time.
constexpr absl::Duration kTightShare = absl::Milliseconds(100);
// Of the time, while offers wait too. More would cost a large function much of its coverage.
constexpr double kShareWhenBusy = 0.05;

}  // namespace

// It fails at a new place, or is the first to meet a label that no test covers. A proved label
// counts, since the run bars its proof.
bool FaultQueue::IsNews(const Trial& trial) {
  bool is_news = places_.insert(FindingKey(trial.fault.value_or(pb::Finding()))).second;
  for (const uint32_t label : trial.test.labels()) {
    is_news |= ledger_.HasLabel(label) && ledger_.KindOf(label) != Verdict::Kind::kCovered &&
               labels_.insert(label).second;
  }
  return is_news;
}

absl::Status FaultQueue::Add(TriedOffer offer, absl::Time deadline) {
  std::deque<TriedOffer>& queue = IsNews(offer.trial) ? news_ : repeats_;
  queue.push_back(std::move(offer));
  return repeats_.size() > kMostWaiting ? DiagnoseNext(deadline) : absl::OkStatus();
}

bool FaultQueue::IsDue() const {
  return !news_.empty() && spent_ <= (absl::Now() - start_) * kShareWhenBusy;
}

absl::Status FaultQueue::DiagnoseNext(absl::Time deadline) {
  const absl::Time began = absl::Now();
  std::deque<TriedOffer>& queue = news_.empty() ? repeats_ : news_;
  const TriedOffer next = std::move(queue.front());
  queue.pop_front();
  const absl::Status status = checker_.Answer(next, deadline);
  spent_ += absl::Now() - began;
  return status;
}

absl::Status FaultQueue::DiagnoseRest(absl::Time deadline,
                                      const std::function<bool()>& is_cancelled) {
  while (!empty() && !is_cancelled() && (!news_.empty() || absl::Now() < deadline)) {
    const absl::Duration share = (deadline - absl::Now()) / std::max<size_t>(news_.size(), 1);
    SC_RETURN_IF_ERROR(DiagnoseNext(share < kTightShare ? absl::Now() + share : deadline));
  }
  return absl::OkStatus();
}

}  // namespace seacoral
