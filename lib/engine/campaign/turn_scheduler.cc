#include "lib/engine/campaign/turn_scheduler.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"

namespace seacoral {
namespace {

// With less, a costly analyzer would only read the unit, and slow the others down meanwhile.
constexpr absl::Duration kLeastForCostly = absl::Milliseconds(1500);

// An analyzer may spend its turn waiting for seeds, so there is one slot more than cores.
size_t Slots(const Job& job) { return std::max<size_t>(2, job.quota.cores + 1); }

absl::Duration Floor(absl::Duration time) {
  return std::clamp(time / 16, absl::Milliseconds(50), absl::Seconds(2));
}

}  // namespace

TurnScheduler::TurnScheduler(const Job& job, absl::Duration time, const Ledger& ledger,
                             const EventReporter& events, Controls controls)
    : adapts_(job.plan.kind == Plan::Kind::kAdaptive),
      time_(time),
      ledger_(ledger),
      events_(events),
      controls_(std::move(controls)),
      start_(absl::Now()),
      last_(start_),
      advances_(ledger.timeline().size()),
      slicer_(adapts_ ? Slots(job) : 1, adapts_ ? Floor(time) : absl::ZeroDuration()) {
  const AnalyzerOrder order = OrderAnalyzers(job.plan, job.unit, time);
  events_.Log(Level::kInfo, absl::StrCat(job.settings.run.strategy, ": ", order.why));
  for (const PlannedAnalyzer& planned : order.analyzers) participants_.push_back({planned});
}

// An analyzer that cannot pause would have to restart, so an adaptive search lets it run on.
bool TurnScheduler::TakesTurns(const Participant& participant) const {
  return !adapts_ || participant.planned.tool->can_pause;
}

bool TurnScheduler::Advance(Situation situation) {
  const absl::Time now = absl::Now();
  const absl::Duration passed = now - std::exchange(last_, now);
  CountProgress();
  for (size_t i = 0; i < participants_.size(); ++i) {
    Participant& participant = participants_[i];
    const PlannedAnalyzer& planned = participant.planned;
    const bool is_useless =
        situation.all_decided && (planned.waits_for_stall || !planned.tool->makes_tests);
    if (participant.turn != nullptr ? participant.turn->over() : is_useless) {
      participant.state = State::kOut;
      slicer_.Leave(i);
    }
    if (participant.state == State::kIn) Charge(i, passed);
  }
  for (size_t i = 0; i < participants_.size(); ++i) {
    Participant& participant = participants_[i];
    if (participant.state == State::kDue) Admit(i, situation);
    if (participant.state != State::kIn) continue;
    const bool may_run = !TakesTurns(participant) || slicer_.IsRunning(i);
    participant.has_tried = participant.has_tried || may_run;
    if (may_run && participant.turn == nullptr)
      participant.turn = controls_.start(participant.planned);
    if (participant.turn != nullptr && participant.turn->running())
      participant.turn->worker()->SetPaused(!may_run);
  }
  return std::ranges::all_of(participants_,
                             [](const Participant& one) { return one.state == State::kOut; });
}

void TurnScheduler::CountProgress() {
  for (; advances_ < ledger_.timeline().size(); ++advances_) {
    const pb::Record::Advance& advance = ledger_.timeline()[advances_];
    for (Participant& participant : participants_) {
      if (participant.planned.tool->name == advance.analyzer())
        participant.progress += advance.labels();
    }
  }
}

void TurnScheduler::Admit(size_t index, Situation situation) {
  Participant& participant = participants_[index];
  const PlannedAnalyzer& planned = participant.planned;
  std::string why;
  if (planned.waits_for_stall) {
    const auto is_quick_at_work = [](const Participant& one) {
      return one.state == State::kIn && !one.planned.waits_for_stall;
    };
    const bool is_too_late = situation.time_left < kLeastForCostly;
    const bool is_alone = std::ranges::none_of(participants_, is_quick_at_work);
    participant.has_tried = is_too_late;
    if (!is_alone && (!situation.has_stalled || is_too_late)) return;
    why = is_alone ? "no quick analyzer is at work" : "the quick analyzers have stalled";
  }
  if (planned.follows.has_value()) {
    const Participant& leader = participants_[*planned.follows];
    const bool has_ended = leader.state == State::kOut;
    if (!has_ended && last_ - start_ < time_ * planned.at_latest) return;
    why = leader.planned.tool->name + (has_ended ? " has ended" : " has had its share");
  }
  if (!why.empty()) {
    events_.Log(Level::kInfo, absl::StrCat(planned.tool->name, " joins: ", why,
                                           " (open labels: ", ledger_.CountOpen(), ")"));
  }
  participant.state = State::kIn;
  if (TakesTurns(participant)) slicer_.Join(index, planned.turn);
}

// Set-up is not charged: an analyzer paused in it might hold the lock of a build that others need.
void TurnScheduler::Charge(size_t index, absl::Duration time) {
  Participant& participant = participants_[index];
  const Tool& tool = *participant.planned.tool;
  if (!slicer_.IsRunning(index) || participant.turn == nullptr) return;
  if (tool.can_pause && !participant.turn->ready_since().has_value()) return;
  if (!slicer_.Spend(index, time, std::exchange(participant.progress, 0))) return;
  if (!tool.can_pause) {
    controls_.stop(std::exchange(participant.turn, nullptr));
    slicer_.SetTurn(index, 2 * slicer_.turn(index));
  }
  events_.Log(Level::kDebug,
              absl::StrFormat("%s %s; its next turn is %.2f s", tool.name,
                              tool.can_pause ? "pauses" : "cannot pause, and will start again",
                              absl::ToDoubleSeconds(slicer_.turn(index))));
}

bool TurnScheduler::AllHaveTried() const {
  return std::ranges::all_of(participants_, [](const Participant& one) {
    return one.state == State::kOut || one.has_tried;
  });
}

}  // namespace seacoral
