#include "lib/engine/campaign/time_slicer.h"

#include <algorithm>
#include <iterator>

namespace seacoral {

void TimeSlicer::Join(size_t member, absl::Duration turn) {
  members_[member] = {.turn = turn};
  queue_.push_back(member);
}

void TimeSlicer::Leave(size_t member) {
  members_.erase(member);
  queue_.remove(member);
}

bool TimeSlicer::IsRunning(size_t member) const {
  const auto place = std::ranges::find(queue_, member);
  return place != queue_.end() &&
         static_cast<size_t>(std::distance(queue_.begin(), place)) < slots_;
}

bool TimeSlicer::Spend(size_t member, absl::Duration time, uint32_t progress) {
  Member& own = members_.at(member);
  own.spent += time;
  own.progress += progress;
  if (own.spent < own.turn || own.spent <= absl::ZeroDuration()) return false;
  own = {.turn = own.turn, .rate = own.progress / absl::ToDoubleSeconds(own.spent)};
  // While nobody waits, the lengths of turns make no difference.
  if (queue_.size() <= slots_) return false;
  if (floor_ > absl::ZeroDuration()) Reshare();
  queue_.remove(member);
  queue_.push_back(member);
  return true;
}

void TimeSlicer::Reshare() {
  double rates = 0;
  absl::Duration spare;
  for (const auto& [number, member] : members_) {
    if (!member.rate.has_value()) return;  // The first round is not over.
    rates += *member.rate;
    spare += std::max(member.turn - floor_, absl::ZeroDuration());
  }
  if (rates == 0) return;
  for (auto& [number, member] : members_) member.turn = floor_ + spare * (*member.rate / rates);
}

}  // namespace seacoral
