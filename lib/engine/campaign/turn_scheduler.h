#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_TURN_SCHEDULER_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_TURN_SCHEDULER_H_

#include <functional>
#include <vector>

#include "absl/time/time.h"
#include "lib/engine/campaign/analyzer_order.h"
#include "lib/engine/campaign/event_reporter.h"
#include "lib/engine/campaign/job.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/campaign/time_slicer.h"
#include "lib/engine/campaign/turn.h"

namespace seacoral {

// Carries out a strategy of turns: starts each analyzer when it is due, and pauses those whose turn
// it is not.
class TurnScheduler {
 public:
  // Calls back into Scheduler, which owns the turns.
  struct Controls {
    std::function<Turn*(const PlannedAnalyzer&)> start;
    std::function<void(Turn*)> stop;
  };

  struct Situation {
    bool has_stalled = false;
    bool all_decided = false;
    absl::Duration time_left;
  };

  TurnScheduler(const Job& job, absl::Duration time, const Ledger& ledger,
                const EventReporter& events, Controls controls);

  // True once every analyzer has ended or is of no use.
  bool Advance(Situation situation);

  // Whether each analyzer has had a turn.
  bool AllHaveTried() const;

 private:
  enum class State : uint8_t { kDue, kIn, kOut };

  struct Participant {
    PlannedAnalyzer planned;
    State state = State::kDue;
    Turn* turn = nullptr;
    bool has_tried = false;
    uint32_t progress = 0;  // Labels decided since the slicer was last told.
  };

  void CountProgress();
  void Admit(size_t index, Situation situation);
  void Charge(size_t index, absl::Duration time);
  bool TakesTurns(const Participant& participant) const;

  const bool adapts_;
  const absl::Duration time_;
  const Ledger& ledger_;
  const EventReporter& events_;
  const Controls controls_;
  const absl::Time start_;
  absl::Time last_;
  size_t advances_;  // Of the ledger's timeline, those that have been counted.
  TimeSlicer slicer_;
  std::vector<Participant> participants_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_TURN_SCHEDULER_H_
