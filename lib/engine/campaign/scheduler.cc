#include "lib/engine/campaign/scheduler.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "lib/engine/campaign/closing.h"
#include "lib/engine/campaign/reasons.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

// The longest that the loop sleeps, and so how late it can notice a deadline.
constexpr absl::Duration kNap = absl::Milliseconds(20);
// How long the search for faults waits for one analyzer's set-up when another is already searching.
constexpr absl::Duration kSlowSetUp = absl::Seconds(5);

// How long the analyzers at work may decide no label before costly ones join them.
constexpr absl::Duration kStall = absl::Seconds(1);

// The share of its time that a unit may spend deciding nothing, while others are short of time.
constexpr double kShareInVain = 0.6;

// Mutants get this share of the time if no label has been decided for a while.
constexpr double kShareOfMutants = 0.4;
constexpr double kShareOfAWhile = 0.2;
// A few mutants are soon dealt with, and the search is not cut short for more than they need.
constexpr absl::Duration kTimeForAMutant = absl::Milliseconds(40);

// A search that has decided a label in this last share of its time may get as much again.
constexpr double kShareOfExtension = 0.3;
constexpr absl::Duration kTimeToConfirm = absl::Milliseconds(5);

struct Patience {
  absl::Duration to_stop;   // From the request to the kill.
  absl::Duration to_drain;  // For the candidates that were offered by then.
};
constexpr Patience kUsualPatience = {absl::Seconds(1), absl::Seconds(2)};
constexpr Patience kCancelPatience = {absl::Milliseconds(500), absl::Milliseconds(200)};
constexpr absl::Duration kLeastToDrain = absl::Milliseconds(100);

bool HasSequence(const Step& step) {
  return step.kind == Step::Kind::kSequence || std::ranges::any_of(step.parts, HasSequence);
}

int CountTestMakers(const Step& step) {
  int count = step.kind == Step::Kind::kTool && step.tool.makes_tests ? 1 : 0;
  for (const Step& part : step.parts) count += CountTestMakers(part);
  return count;
}

std::string Fate(const Turn& turn) {
  const std::string& name = turn.tool().name;
  if (!turn.outcome().failure.empty()) return Quoted(name) + " failed";
  if (turn.exhausted()) return Quoted(name) + " tried every path within its bounds";
  if (!turn.timed_out()) return Quoted(name) + " spent its own budget";
  return absl::StrCat(Quoted(name), " ran out of time (see run.time and ", name, ".timeout)");
}

}  // namespace

Scheduler::Scheduler(const Job& job, Ledger& ledger, EventReporter& events)
    : job_(job),
      ledger_(ledger),
      events_(events),
      start_(absl::Now()),
      time_(BudgetOf(job)),
      is_setting_up_(job.quota.set_up > 0 && !HasSequence(job.plan.root)),
      root_{.step = &job.plan.root,
            .deadline = start_ + time_ + absl::Seconds(is_setting_up_ ? job.quota.set_up : 0)},
      tests_(ledger, /*keeps_order=*/CountTestMakers(job.plan.root) < 2) {
  if (ReasonToEnd().has_value()) return;
  if (job.plan.kind != Plan::Kind::kFixed) {
    const auto start = [this](const PlannedAnalyzer& planned) {
      Turn* turn = Start(*planned.tool, root_.deadline);
      if (planned.waits_for_stall) latecomers_.insert(turn);
      return turn;
    };
    turn_scheduler_.emplace(job, time_, ledger, events,
                            TurnScheduler::Controls{start, [this](Turn* turn) { Stop({turn}); }});
  }
  Advance();
}

absl::Status Scheduler::Run(OfferChecker& checker, std::function<absl::Status()> on_stall) {
  const absl::Status status = RunToEnd(checker, std::move(on_stall));
  // An error over one offer must not lose the good ones that are waiting to be confirmed.
  bool can_confirm = !status.ok();
  while (can_confirm && !tests_.empty()) can_confirm = tests_.ConfirmNext(checker, LastCall()).ok();
  return status;
}

absl::Status Scheduler::RunToEnd(OfferChecker& checker, std::function<absl::Status()> on_stall) {
  if (!is_setting_up_) callers_build_ = absl::Now() - start_;
  FaultQueue& faults =
      faults_.emplace(checker, ledger_, absl::Seconds(job_.settings.run.test_timeout));
  while (true) {
    StartClockIfReady();
    AllowForBuilds();
    const std::optional<Ending> ending = ReasonToEnd();
    if (ending.has_value()) ending_ = *ending;
    if (ending.has_value() || Advance()) break;
    StopSpentTurns();
    if (on_stall && !all_decided_ && HasStalled())
      SC_RETURN_IF_ERROR(std::exchange(on_stall, {})());
    SC_RETURN_IF_ERROR(Exchange(checker));
  }
  // Stop every analyzer and take its last messages. After a cancel, Stop allows less time for them.
  std::vector<Turn*> all;
  all.reserve(turns_.size());
  for (Turn& turn : turns_) all.push_back(&turn);
  while (!std::ranges::all_of(turns_, &Turn::over)) {
    Stop(all);
    SC_RETURN_IF_ERROR(Exchange(checker));
  }
  if (turn_scheduler_.has_value()) turn_scheduler_->UpdateTrackRecord();
  return faults.DiagnoseRest(LastCall(), [&] { return job_.Cancelled(); });
}

// When the last offer must have been dealt with, for the unit to close in time.
absl::Time Scheduler::LastCall() const {
  return end() + GraceOf(job_) - TimeToClose(job_, ledger_, absl::ZeroDuration());
}

void Scheduler::StartClockIfReady() {
  const auto is_ready = [](const Turn& turn) {
    return turn.over() || turn.ready_since() || !turn.tool().makes_tests || turn.tool().is_costly;
  };
  if (!is_setting_up_ || !std::ranges::all_of(turns_, is_ready)) return;
  const std::optional<absl::Duration> head_start =
      turn_scheduler_.has_value() ? turn_scheduler_->head_start() : absl::ZeroDuration();
  if (!head_start.has_value()) return;
  is_setting_up_ = false;
  root_.deadline = std::min(root_.deadline, absl::Now() + time_ - *head_start);
}

absl::Duration Scheduler::LongestBuild() const {
  absl::Duration longest;
  for (const Turn& turn : turns_) {
    if (!latecomers_.contains(&turn)) longest = std::max(longest, turn.building());
  }
  return longest;
}

void Scheduler::AllowForBuilds() {
  if (!job_.quota.has_free_builds) return;
  root_.deadline += LongestBuild() - analyzers_build_;
  analyzers_build_ = LongestBuild();
}

// Unless the search is worth more time, and gets it.
bool Scheduler::IsOutOfTime() {
  const absl::Duration to_close =
      TimeToClose(job_, ledger_, faults_ ? faults_->Backlog() : absl::ZeroDuration()) +
      std::min(kTimeToConfirm * tests_.size(), time_ / 10);
  if (absl::Now() < std::min(root_.deadline, end() - to_close)) return false;
  const absl::Duration step = time_ * kShareOfExtension;
  if (!job_.take_more_time || all_decided_ || is_setting_up_ || HasStalledFor(step)) return true;
  const absl::Duration more = absl::Seconds(job_.take_more_time(absl::ToDoubleSeconds(step)));
  if (more <= absl::ZeroDuration()) return true;
  root_.deadline += more;
  events_.Log(Level::kInfo, absl::StrCat("labels are still falling, so it gets ",
                                         absl::SixDigits(absl::ToDoubleSeconds(more)), " s more"));
  return false;
}

std::optional<Scheduler::Ending> Scheduler::ReasonToEnd() {
  if (job_.take_decided_elsewhere) {
    for (const auto& [label, reason] : job_.take_decided_elsewhere())
      ledger_.SetAside(label, reason);
  }
  if (std::exchange(revision_, ledger_.revision()) != ledger_.revision()) {
    last_news_ = absl::Now();
    const uint32_t open = ledger_.CountOpen();
    if (std::exchange(open_, open) != open) last_verdict_ = last_news_;
    all_decided_ = open == 0;
  }
  if (job_.Cancelled()) return Ending::kCancelled;
  if (IsOutOfTime() || ShouldLeaveTimeToMutants()) return Ending::kOutOfTime;
  if (all_decided_ && SearchedEnoughForFaults()) return Ending::kDecided;
  if (ShouldGiveWay()) return Ending::kStalled;
  return std::nullopt;
}

// A stalled search ends early only if run.total-time is short, since only then can other units use
// the time.
bool Scheduler::ShouldGiveWay() const {
  return job_.plan.kind == Plan::Kind::kAdaptive && job_.quota.seconds < job_.settings.run.time &&
         turn_scheduler_.has_value() && turn_scheduler_->AllHaveTried() &&
         HasStalledFor(time_ * kShareInVain);
}

bool Scheduler::ShouldLeaveTimeToMutants() const {
  if (job_.mutation == nullptr || job_.plan.kind != Plan::Kind::kAdaptive) return false;
  const absl::Duration needed =
      std::min(time_ * kShareOfMutants, kTimeForAMutant * job_.mutation->own.size());
  return end() - absl::Now() <= needed && turn_scheduler_.has_value() &&
         turn_scheduler_->AllHaveTried() && HasStalledFor(time_ * kShareOfAWhile);
}

bool Scheduler::SearchedEnoughForFaults() const {
  const absl::Duration quiet = absl::Seconds(job_.settings.rte.time);
  const auto exhausted = [](const Turn& turn) {
    return turn.tool().makes_tests && turn.exhausted();
  };
  if (quiet <= absl::ZeroDuration() || std::ranges::any_of(turns_, exhausted)) return true;
  const std::optional<absl::Time> since = SearchingSince();
  return since.has_value() && absl::Now() >= std::max(*since, last_news_) + quiet;
}

// When the test makers that are at work now became ready.
std::optional<absl::Time> Scheduler::SearchingSince() const {
  absl::Time first = absl::InfiniteFuture();
  absl::Time last = absl::InfinitePast();
  for (const Turn& turn : turns_) {
    if (turn.over() || !turn.tool().makes_tests || latecomers_.contains(&turn)) continue;
    first = std::min(first, turn.ready_since().value_or(absl::InfiniteFuture()));
    last = std::max(last, turn.ready_since().value_or(absl::InfiniteFuture()));
  }
  if (first == absl::InfiniteFuture()) return std::nullopt;
  return std::min(last, first + kSlowSetUp);
}

// Findings do not count: a trickle of them must not keep provers from the open labels.
bool Scheduler::HasStalledFor(absl::Duration time) const {
  const absl::Time since = SearchingSince().value_or(start_ + kSlowSetUp);
  return !is_setting_up_ && absl::Now() >= std::max(since, last_verdict_) + time;
}

bool Scheduler::HasStalled() const { return HasStalledFor(std::min(kStall, time_ / 5)); }

bool Scheduler::Advance() {
  if (job_.plan.kind == Plan::Kind::kFixed) return Advance(root_);
  return !turn_scheduler_.has_value() ||
         turn_scheduler_->Advance(
             {.has_stalled = HasStalled(),
              .has_stalled_long = HasStalledFor(time_ * kShareOfAWhile),
              .last_verdict = tests_.empty() ? last_verdict_ : absl::Now(),
              .all_decided = all_decided_,
              .time_left = std::min(root_.deadline, LastCall()) - absl::Now()});
}

// Starts whatever is due. True once the whole stage is over.
bool Scheduler::Advance(Stage& stage) {
  const Step& step = *stage.step;
  if (step.kind == Step::Kind::kTool) return AdvanceTool(stage);
  const bool in_turn = step.kind == Step::Kind::kSequence;
  bool over = true;
  for (size_t i = 0; i < step.parts.size() && (over || !in_turn); ++i) {
    if (i == stage.parts.size()) {
      const absl::Time now = absl::Now();
      const size_t sharers = in_turn ? step.parts.size() - i : 1;
      stage.parts.push_back({&step.parts[i], now + (stage.deadline - now) / sharers});
    }
    stage.parts[i].deadline = std::min(stage.parts[i].deadline, stage.deadline);
    // In a sequence, only the latest part can still be at work.
    if (!in_turn || i + 1 == stage.parts.size()) over = Advance(stage.parts[i]) && over;
  }
  return over;
}

bool Scheduler::AdvanceTool(Stage& stage) {
  const Tool& tool = stage.step->tool;
  if (stage.turn == nullptr) {
    if ((all_decided_ && !tool.makes_tests) || absl::Now() >= stage.deadline) return true;
    stage.turn = Start(tool, stage.deadline);
  }
  return stage.turn->over();
}

Turn* Scheduler::Start(const Tool& tool, absl::Time deadline) {
  return &turns_.emplace_back(tool, job_.provers.VersionOf(tool.name), JobFor(tool, deadline),
                              job_.memory_mb, ledger_, tests_, events_);
}

wire::Job Scheduler::JobFor(const Tool& tool, absl::Time deadline) const {
  wire::Job job;
  job.set_unit(job_.unit.SerializeAsString());
  job.set_scratch(job_.scratch / absl::StrCat(turns_.size() + 1, "-", tool.name));
  job.set_cache(job_.cache);
  job.set_seed(job_.settings.run.seed);
  const absl::Duration left = deadline - absl::Now();
  const bool may_set_up = tool.makes_tests && !tool.is_costly;
  job.set_seconds(absl::ToDoubleSeconds(may_set_up ? left : std::min(left, time_)));
  const auto options = job_.settings.plugin_options.find(tool.name);
  if (options == job_.settings.plugin_options.end()) return job;
  for (const auto& [name, value] : options->second) {
    (*job.mutable_options())[name] = value;
    double limit = 0;
    if (name == "timeout" && absl::SimpleAtod(value, &limit) && limit > 0) {
      job.set_seconds(std::min(job.seconds(), limit));
    }
  }
  return job;
}

// One round. Each turn is listened to briefly and one test is confirmed, so none can starve another
// or a deadline. A fault is diagnosed in a round that has no other work.
absl::Status Scheduler::Exchange(OfferChecker& checker) {
  std::vector<Worker*> workers;
  std::vector<std::string> running;
  bool idle = tests_.empty();
  for (Turn& turn : turns_) {
    if (turn.over()) continue;
    turn.ShareNews();
    turn.ShareCompany(std::ranges::any_of(turns_, [&](const Turn& other) {
      return &other != &turn && !other.over() && other.tool().makes_tests;
    }));
    running.push_back(turn.tool().name);
    if (turn.running()) workers.push_back(turn.worker());
    idle = idle && turn.running() && !turn.has_messages();
  }
  events_.Tick(std::move(running));
  FaultQueue& faults = faults_.value();
  const bool has_faults = faults.HasWork(LastCall());
  Worker::Exchange(workers, idle && !has_faults ? kNap : absl::ZeroDuration(), job_.cancel);
  for (Turn& turn : turns_) SC_RETURN_IF_ERROR(turn.Listen(checker, faults, LastCall()));
  for (Turn& turn : turns_) turn.ShareNews();
  const bool has_messages = std::ranges::any_of(turns_, &Turn::has_messages);
  const bool is_pressing = faults.Backlog() >= LastCall() - absl::Now();
  const bool is_free =
      tests_.empty() && (!has_messages || is_pressing) && faults.HasWork(LastCall());
  // Once no analyzer runs, their last offers have only a moment left, and the faults can wait.
  if (!workers.empty() && (is_free || faults.IsDue())) return faults.DiagnoseNext(LastCall());
  return tests_.empty() ? absl::OkStatus() : tests_.ConfirmNext(checker, LastCall());
}

void Scheduler::StopSpentTurns() {
  std::vector<Turn*> spent;
  for (Turn& turn : turns_) {
    const bool useless = all_decided_ && (!turn.tool().makes_tests || latecomers_.contains(&turn));
    if (!turn.over() && (useless || absl::Now() >= turn.deadline())) spent.push_back(&turn);
  }
  if (!spent.empty()) Stop(spent);
}

void Scheduler::Stop(const std::vector<Turn*>& turns) {
  const Patience patience = job_.Cancelled() ? kCancelPatience : kUsualPatience;
  std::vector<Worker*> workers;
  for (Turn* turn : turns) {
    turn->ShareNews();
    if (turn->running()) workers.push_back(turn->worker());
  }
  Worker::Stop(workers, patience.to_stop);
  const absl::Time now = absl::Now();
  const absl::Time last_call =
      std::min(now + patience.to_drain, std::max(LastCall(), now + kLeastToDrain));
  for (Turn* turn : turns) turn->set_last_call(last_call);
}

std::vector<AnalyzerRun> Scheduler::Outcomes() const {
  std::vector<AnalyzerRun> outcomes;
  outcomes.reserve(turns_.size());
  for (const Turn& turn : turns_) outcomes.push_back(turn.outcome());
  return outcomes;
}

std::string Scheduler::WhyOpen(uint32_t label) const {
  constexpr size_t kMostGeneralClauses = 3;
  if (ledger_.HasFailure(label) && std::ranges::any_of(turns_, &Turn::exhausted))
    return absl::StrCat("within the bounds on the inputs, ", reasons::kNeedsFault);
  std::vector<std::string> clauses;
  // Analyzers often end on the same advice, which is then given once, after them all.
  const auto add = [&](const std::string& reason) {
    for (const absl::string_view clause : absl::StrSplit(reason, "; ", absl::SkipEmpty())) {
      std::erase(clauses, clause);
      clauses.emplace_back(clause);
    }
  };
  for (const Turn& turn : turns_) {
    // What others say of their own searches is then beside the point.
    if (turn.Explanation(label).starts_with(reasons::kNeeds)) return turn.Explanation(label);
    add(turn.Explanation(label));
  }
  // That mostly says why there is no proof, and leaves out that a longer search may find a test.
  const bool was_cut_short = ending_ == Ending::kOutOfTime || ending_ == Ending::kStalled;
  if (!clauses.empty() && was_cut_short)
    clauses.insert(clauses.begin(), "the search found no test: " + WhyEnded());
  // What one analyzer knows about this label says more than what another says of all.
  if (clauses.empty()) {
    for (const Turn& turn : turns_) add(turn.Explanation(0));
    // Each of many analyzers would only say in its own words that it ran out of time.
    if (was_cut_short && clauses.size() > kMostGeneralClauses) {
      std::erase_if(clauses,
                    [](const std::string& clause) { return !absl::StrContains(clause, "max-"); });
      clauses.insert(clauses.begin(), "the search found neither a test nor a proof: " + WhyEnded());
    }
  }
  // Whatever the analyzers believe, a search that was cancelled proves little.
  if (clauses.empty() || ending_ == Ending::kCancelled) clauses.insert(clauses.begin(), WhyEnded());
  return absl::StrJoin(clauses, "; ");
}

std::string Scheduler::WhyEnded() const {
  if (ending_ == Ending::kCancelled) return "the search was cancelled; run again to resume it";
  if (ending_ == Ending::kDecided) return "it seemed decided until the search ended; run again";
  if (ending_ == Ending::kStalled)
    return "the search stalled and left its time to other units; raise run.total-time";
  if (ending_ == Ending::kOutOfTime) {
    const double seconds =
        std::trunc(1000 * std::min(job_.settings.run.time, job_.quota.seconds)) / 1000;
    const bool was_cut = job_.quota.seconds < job_.settings.run.time;
    return absl::StrCat("out of time after ", seconds, " s; raise ",
                        was_cut ? "run.total-time" : "run.time");
  }
  std::vector<std::string> fates;
  bool any_ran = false;
  for (const Turn& turn : turns_) {
    any_ran = any_ran || turn.outcome().failure.empty();
    fates.push_back(Fate(turn));
  }
  if (fates.empty()) return "no analyzer could run; see run.tools and `seacoral tools'";
  return absl::StrCat(any_ran ? "no analyzer decided it: " : "no analyzer could run: ",
                      absl::StrJoin(fates, ", "));
}

}  // namespace seacoral
