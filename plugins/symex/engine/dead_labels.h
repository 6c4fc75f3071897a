#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_DEAD_LABELS_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_DEAD_LABELS_H_

#include <cstdint>
#include <functional>
#include <memory>

#include "absl/time/clock.h"
#include "engine/run.h"
#include "induction/induction.h"

namespace seacoral::symex {

// Tries induction on the labels that no path has met: on each without invariants, then with them.
// If a question timed out, as it may on a busy machine, further rounds follow with more patience.
class DeadLabels {
 public:
  DeadLabels(World* world, uint64_t seed, std::function<bool()> should_stop);

  // Tries one label. Returns false if none was left, or the next round must wait.
  bool TryNext();

  SolverCounts counts() const {
    return induction_ != nullptr ? induction_->counts() : SolverCounts();
  }

 private:
  // Returns false if there is none.
  bool StartNextRound();
  bool MustWait() const;

  World& world_;
  const uint64_t seed_;
  const std::function<bool()> should_stop_;
  std::unique_ptr<induction::Induction> induction_;
  size_t last_ = 0;
  bool with_invariants_ = false;
  const absl::Time start_ = absl::Now();
  uint64_t retried_timeouts_ = 0;
  bool is_done_;
};

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_DEAD_LABELS_H_
