#include "engine/dead_labels.h"

#include <utility>

#include "induction/encoder.h"

namespace seacoral::symex {

DeadLabels::DeadLabels(World* world, uint64_t seed, std::function<bool()> should_stop)
    : world_(*world),
      seed_(seed),
      should_stop_(std::move(should_stop)),
      is_done_(world->code.has_set_up || world->ignores_faults) {}

bool DeadLabels::StartNextRound() {
  if (!std::exchange(with_invariants_, true)) return true;
  if (counts().timed_out == retried_timeouts_) return false;
  retried_timeouts_ = counts().timed_out;
  induction_->BeMorePatient();
  return true;
}

// The further rounds get an eighth of the time, so that a short search keeps its time for paths.
bool DeadLabels::MustWait() const {
  return retried_timeouts_ > 0 &&
         8 * (counts().in_z3 + induction_->patience()) > absl::Now() - start_;
}

bool DeadLabels::TryNext() {
  if (is_done_ || MustWait()) return false;
  const LabelSet unmet = world_.ledger.Unmet();
  if (induction_ == nullptr && unmet.any()) {
    if (auto formula = induction::Encode(world_.code, 8 * world_.unit.model.target.pointer_size,
                                         &world_.reach, unmet)) {
      induction_ = std::make_unique<induction::Induction>(std::move(formula), seed_, should_stop_);
    }
  }
  last_ = unmet.find_next(last_);
  if (last_ == LabelSet::npos && induction_ != nullptr && StartNextRound()) {
    last_ = 0;
    return true;
  }
  is_done_ = induction_ == nullptr || last_ == LabelSet::npos;
  if (is_done_) return false;
  if (induction_->IsDead(last_, with_invariants_)) world_.ledger.Prove(last_);
  return true;
}

}  // namespace seacoral::symex
