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
// The solver's head start ends when it has decided nothing for this long, or at this share of the
// time. It finishes most small functions by then, and no fuzz target need be built for them.
constexpr absl::Duration kLullInHeadStart = absl::Milliseconds(150);
constexpr double kShareOfHeadStart = 0.2;

// An analyzer may spend its turn waiting for seeds, so there is one slot more than cores.
size_t Slots(const Job& job) { return std::max<size_t>(2, job.quota.cores + 1); }

absl::Duration Floor(absl::Duration time) {
  return std::clamp(time / 16, absl::Milliseconds(50), absl::Seconds(2));
}

}  // namespace

TurnScheduler::TurnScheduler(const Job& job, absl::Duration time, const Ledger& ledger,
                             const EventReporter& events, Controls controls)
    : adapts_(job.plan.kind == Plan::Kind::kAdaptive),
      track_record_(job.track_record),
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
  const auto solver = std::ranges::find_if(participants_, [](const Participant& one) {
    const Tool& tool = *one.planned.tool;
    return tool.makes_tests && tool.proves && !tool.is_costly;
  });
  if (!adapts_ || solver == participants_.end()) return;
  solver_ = &*solver;
  // With a core to spare, to wait would gain nothing.
  if (job.quota.cores < 2 && job.late_seeds.empty()) head_start_.reset();
}

void TurnScheduler::EndHeadStartIfDue(Situation situation) {
  if (head_start_.has_value() || solver_->turn == nullptr) return;
  const absl::Time since = solver_->turn->ready_since().value_or(last_);
  if (solver_->turn->over() || last_ - since >= time_ * kShareOfHeadStart ||
      last_ - std::max(since, situation.last_verdict) >= kLullInHeadStart) {
    head_start_ = std::min(last_ - since, time_ * kShareOfHeadStart);
  }
}

// Once the solver has followed every path, others seldom find a test, and never after a long stall.
bool TurnScheduler::IsUseless(const Participant& participant, Situation situation) const {
  const PlannedAnalyzer& planned = participant.planned;
  const bool is_exhausted =
      solver_ != nullptr && solver_->turn != nullptr && solver_->turn->exhausted();
  if (is_exhausted && !planned.tool->proves &&
      (planned.waits_for_stall || situation.has_stalled_long)) {
    return !situation.all_decided || participant.turn == nullptr;
  }
  if (participant.turn != nullptr) return false;
  return situation.all_decided &&
         (is_exhausted || planned.waits_for_stall || !planned.tool->makes_tests);
}

// After the head start the clock waits for the others' builds, which need the only core.
bool TurnScheduler::MakesWayForBuild(const Participant& participant) const {
  return &participant == solver_ && head_start_ > absl::ZeroDuration() &&
         solver_->planned.tool->can_pause && solver_->turn->ready_since().has_value() &&
         std::ranges::any_of(participants_, [](const Participant& one) {
           return one.turn != nullptr && !one.planned.waits_for_stall &&
                  !one.turn->ready_since().has_value() && one.turn->is_building();
         });
}

void TurnScheduler::UpdateTrackRecord() const {
  for (const Participant& one : participants_) {
    if (track_record_ == nullptr || !one.planned.waits_for_stall) continue;
    const std::string& name = one.planned.tool->name;
    if (one.has_decided) {
      track_record_->NoteSuccess(name);
    } else if (one.was_running) {
      track_record_->NoteVainTurn(name, ledger_.CountOpen());
    }
  }
}

// An analyzer that cannot pause would have to restart, so an adaptive search lets it run on.
bool TurnScheduler::TakesTurns(const Participant& participant) const {
  return !adapts_ || participant.planned.tool->can_pause;
}

bool TurnScheduler::Advance(Situation situation) {
  const absl::Time now = absl::Now();
  const absl::Duration passed = now - std::exchange(last_, now);
  CountProgress();
  EndHeadStartIfDue(situation);
  for (size_t i = 0; i < participants_.size(); ++i) {
    Participant& participant = participants_[i];
    Turn* const turn = participant.turn;
    const bool is_useless = IsUseless(participant, situation);
    if (turn != nullptr && is_useless && turn->running()) controls_.stop(turn);
    participant.was_running =
        turn != nullptr && !situation.all_decided && (turn->running() || turn->timed_out());
    if (turn != nullptr ? turn->over() : is_useless) {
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
      participant.turn->worker()->SetPaused(!may_run || MakesWayForBuild(participant));
  }
  return std::ranges::all_of(participants_,
                             [](const Participant& one) { return one.state == State::kOut; });
}

void TurnScheduler::CountProgress() {
  for (; advances_ < ledger_.timeline().size(); ++advances_) {
    const pb::Record::Advance& advance = ledger_.timeline()[advances_];
    for (Participant& participant : participants_) {
      if (participant.planned.tool->name != advance.analyzer()) continue;
      participant.progress += advance.labels();
      participant.has_decided = true;
    }
  }
}

void TurnScheduler::Admit(size_t index, Situation situation) {
  Participant& participant = participants_[index];
  const PlannedAnalyzer& planned = participant.planned;
  if (!head_start_.has_value() && &participant != solver_) return;
  std::string why;
  if (planned.waits_for_stall) {
    const auto is_quick_at_work = [](const Participant& one) {
      return one.state != State::kOut && !one.planned.waits_for_stall;
    };
    const bool is_too_late = situation.time_left < kLeastForCostly;
    const bool is_alone = std::ranges::none_of(participants_, is_quick_at_work);
    participant.has_tried = is_too_late;
    if (!is_alone && (!situation.has_stalled || is_too_late)) return;
    if (track_record_ != nullptr &&
        track_record_->SitsOut(planned.tool->name, ledger_.CountOpen())) {
      events_.Log(Level::kInfo,
                  planned.tool->name + " sits out, having run out of time in vain of late");
      participant.state = State::kOut;
      return;
    }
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
