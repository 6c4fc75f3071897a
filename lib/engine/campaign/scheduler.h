#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_SCHEDULER_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_SCHEDULER_H_

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "lib/engine/campaign/event_reporter.h"
#include "lib/engine/campaign/job.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/campaign/offer_checker.h"
#include "lib/engine/campaign/test_queue.h"
#include "lib/engine/campaign/turn.h"
#include "lib/engine/campaign/turn_scheduler.h"

namespace seacoral {

// Carries out a plan on one unit: starts and stops analyzers, passes their offers to the checker
// and the news back, and decides when the search is over. All on the caller's thread.
class Scheduler {
 public:
  // Starts the clock and the first analyzers, which can set themselves up while the caller does.
  Scheduler(const Job& job, Ledger& ledger, EventReporter& events);

  absl::Time start() const { return start_; }
  bool started_any() const { return !turns_.empty(); }

  // Returns once every analyzer has ended and all its messages have been handled. It calls
  // `on_stall`, if there is one, when no label has been decided for a while, and only once.
  absl::Status Run(OfferChecker& checker, std::function<absl::Status()> on_stall = nullptr);

  // After Run.
  std::vector<AnalyzerRun> Outcomes() const;
  // When the budget and the spare time are used up.
  absl::Time end() const {
    return root_.deadline + absl::Seconds(job_.quota.spare) +
           std::max(callers_build_ - analyzers_build_, absl::ZeroDuration());
  }
  absl::Duration LongestBuild() const;  // Of an analyzer that started with the search.
  std::string WhyOpen(uint32_t label) const;

 private:
  enum class Ending : uint8_t { kAnalyzersEnded, kDecided, kOutOfTime, kStalled, kCancelled };

  // How far one step of the plan has come.
  struct Stage {
    const Step* step = nullptr;
    absl::Time deadline;
    Turn* turn = nullptr;
    std::vector<Stage> parts;  // Those that have begun.
  };

  absl::Status RunToEnd(OfferChecker& checker, std::function<absl::Status()> on_stall);
  std::optional<Ending> ReasonToEnd();
  bool IsOutOfTime();
  void StartClockIfReady();
  void AllowForBuilds();
  bool SearchedEnoughForFaults() const;
  std::optional<absl::Time> SearchingSince() const;
  bool HasStalledFor(absl::Duration time) const;
  bool HasStalled() const;
  absl::Time LastCall() const;
  bool ShouldGiveWay() const;
  bool ShouldLeaveTimeToMutants() const;
  bool Advance();
  bool Advance(Stage& stage);
  bool AdvanceTool(Stage& stage);
  Turn* Start(const Tool& tool, absl::Time deadline);
  wire::Job JobFor(const Tool& tool, absl::Time deadline) const;
  absl::Status Exchange(OfferChecker& checker);
  void StopSpentTurns();
  void Stop(const std::vector<Turn*>& turns);
  std::string WhyEnded() const;

  const Job& job_;
  Ledger& ledger_;
  EventReporter& events_;
  const absl::Time start_;
  const absl::Duration time_;
  bool is_setting_up_;  // The clock is waiting.
  // These run side by side and do not count. The second is part of the deadline.
  absl::Duration callers_build_;
  absl::Duration analyzers_build_;
  Stage root_;
  std::optional<FaultQueue> faults_;  // During Run.
  TestQueue tests_;
  std::deque<Turn> turns_;
  std::optional<TurnScheduler> turn_scheduler_;  // Unless the plan is fixed.
  std::set<const Turn*> latecomers_;             // They were brought in for the open labels alone.
  Ending ending_ = Ending::kAnalyzersEnded;

  // The ledger when it was last looked at.
  std::optional<uint64_t> revision_;
  absl::Time last_news_;
  absl::Time last_verdict_;
  uint32_t open_ = 0;
  bool all_decided_ = false;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_SCHEDULER_H_
