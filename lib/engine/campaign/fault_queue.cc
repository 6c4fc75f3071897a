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
// No offer is heard during a time-out, so the search must have time to make up for it.
constexpr int kTimeoutsInHand = 2;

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
  const bool is_news = IsNews(offer.trial);
  if (offer.trial.is_cut_short) {
    const bool can_ever_fit = deadline - start_ > kTimeoutsInHand * test_timeout_;
    const bool is_too_late = can_ever_fit && deadline - absl::Now() < test_timeout_;
    const bool is_first = !is_too_late && !std::exchange(has_had_slow_, true);
    std::deque<TriedOffer>& queue = is_first ? news_ : slow_;
    queue.insert(is_first || is_news ? queue.begin() : queue.end(), std::move(offer));
    if (slow_.size() > kMostWaiting) slow_.pop_back();
    return absl::OkStatus();
  }
  std::deque<TriedOffer>& queue = is_news ? news_ : repeats_;
  queue.push_back(std::move(offer));
  return repeats_.size() > kMostWaiting ? DiagnoseNext(deadline) : absl::OkStatus();
}

bool FaultQueue::HasTimeForSlow(absl::Time deadline) const {
  return !slow_.empty() && deadline - absl::Now() >= kTimeoutsInHand * test_timeout_;
}

absl::Duration FaultQueue::Backlog() const {
  const bool has_slow = !news_.empty() && news_.front().trial.is_cut_short;
  return (usual_cost_ * news_.size()) + (has_slow ? test_timeout_ : absl::ZeroDuration());
}

bool FaultQueue::IsDue() const {
  return !news_.empty() && spent_ <= (absl::Now() - start_) * kShareWhenBusy;
}

absl::Status FaultQueue::DiagnoseNext(absl::Time deadline) {
  const absl::Time began = absl::Now();
  const absl::Duration share = (deadline - began) / std::max<size_t>(news_.size(), 1);
  if (share < kTightShare) deadline = began + (share / 2);  // The rest is for grading it.
  std::deque<TriedOffer>& queue = !news_.empty() ? news_ : !repeats_.empty() ? repeats_ : slow_;
  const TriedOffer next = std::move(queue.front());
  queue.pop_front();
  const absl::Status status = checker_.Answer(next, deadline);
  const absl::Duration cost = absl::Now() - began;
  spent_ += cost;
  if (&queue == &news_ && !next.trial.is_cut_short) usual_cost_ += (cost - usual_cost_) / 4;
  return status;
}

absl::Status FaultQueue::DiagnoseRest(absl::Time deadline,
                                      const std::function<bool()>& is_cancelled) {
  while (HasWork(deadline) && !is_cancelled() && (!news_.empty() || absl::Now() < deadline)) {
    SC_RETURN_IF_ERROR(DiagnoseNext(deadline));
  }
  return absl::OkStatus();
}

}  // namespace seacoral
