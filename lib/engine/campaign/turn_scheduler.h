#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_TURN_SCHEDULER_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_TURN_SCHEDULER_H_

#include <functional>
#include <optional>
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
    bool has_stalled_long = false;
    absl::Time last_verdict;
    bool all_decided = false;
    absl::Duration time_left;
  };

  TurnScheduler(const Job& job, absl::Duration time, const Ledger& ledger,
                const EventReporter& events, Controls controls);

  // True once every analyzer has ended or is of no use.
  bool Advance(Situation situation);

  // Whether each analyzer has had a turn.
  bool AllHaveTried() const;

  // How long the solver searched alone. Nothing while the other quick analyzers still wait.
  std::optional<absl::Duration> head_start() const { return head_start_; }

  // Once every turn is over.
  void UpdateTrackRecord() const;

 private:
  enum class State : uint8_t { kDue, kIn, kOut };

  struct Participant {
    PlannedAnalyzer planned;
    State state = State::kDue;
    Turn* turn = nullptr;
    bool has_tried = false;
    bool was_running = false;  // When the search last looked, with labels open.
    bool has_decided = false;
    uint32_t progress = 0;  // Labels decided since the slicer was last told.
  };

  void CountProgress();
  void EndHeadStartIfDue(Situation situation);
  bool MakesWayForBuild(const Participant& participant) const;
  bool IsUseless(const Participant& participant, Situation situation) const;
  void Admit(size_t index, Situation situation);
  void Charge(size_t index, absl::Duration time);
  bool TakesTurns(const Participant& participant) const;

  const bool adapts_;
  TrackRecord* const track_record_;
  const absl::Duration time_;
  const Ledger& ledger_;
  const EventReporter& events_;
  const Controls controls_;
  const absl::Time start_;
  absl::Time last_;
  size_t advances_;  // Of the ledger's timeline, those that have been counted.
  TimeSlicer slicer_;
  std::vector<Participant> participants_;
  const Participant* solver_ = nullptr;  // The quick one that both makes tests and proves, if any.
  std::optional<absl::Duration> head_start_ = absl::ZeroDuration();
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_TURN_SCHEDULER_H_
