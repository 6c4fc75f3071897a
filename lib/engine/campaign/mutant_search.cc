#include "lib/engine/campaign/mutant_search.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "lib/engine/campaign/offer_checker.h"
#include "lib/engine/campaign/reduce.h"
#include "lib/engine/campaign/scheduler.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using Mutants = MutantJudge::Mutants;

constexpr char kFinder[] = "mutation";
// A short hunt settles most small functions, and saves starting an analyzer.
constexpr int kFirstAttempts = 40;
constexpr int kLastAttempts = 800;
constexpr absl::Duration kLongestTurn = absl::Seconds(2);

// By label. These stay the same when code only moves, or when a release has other mutants.
std::vector<std::string> MutantNames(const pb::Unit& unit) {
  std::vector<std::string> names(1);
  std::map<std::string, int> counts;
  for (const pb::Label& label : unit.labels()) {
    const std::string name = absl::StrCat(label.function(), ": ", label.mutant().summary());
    names.push_back(absl::StrCat(name, " #", ++counts[name]));
  }
  return names;
}

std::string KeyOfTests(const Job& job, const Ledger& ledger) {
  std::set<std::string> inputs;
  for (const Ledger::Entry& entry : ledger.tests()) inputs.insert(Digest(entry.test.inputs()));
  return Digest(
      absl::StrCat(job.mutation->unit.fingerprint(), job.quota.key, absl::StrJoin(inputs, "")));
}

Mutants ProvedMutants(const Job& job, const Ledger& ledger) {
  const std::set<std::string> refuted = job.provers.Refuted();
  std::set<std::string> names;
  for (const pb::Record::MutantProof& proof : ledger.mutant_proofs()) {
    if (!refuted.contains(proof.analyzer())) names.insert(proof.mutant());
  }
  Mutants proved;
  const std::vector<std::string> all = MutantNames(job.mutation->unit);
  for (const uint32_t mutant : job.mutation->own) {
    if (names.contains(all[mutant])) proved.insert(mutant);
  }
  return proved;
}

// Those that both make tests and prove, and are quick to start.
void AddSolvers(const Step& step, Step& solvers) {
  const Tool& tool = step.tool;
  if (step.kind == Step::Kind::kTool && tool.makes_tests && tool.proves && !tool.is_costly)
    solvers.parts.push_back({.kind = Step::Kind::kTool, .tool = tool});
  for (const Step& part : step.parts) AddSolvers(part, solvers);
}

std::vector<uint32_t> WayOf(const pb::Test& test) {
  return {test.labels().begin(), test.labels().end()};
}

class MutantSearch {
 public:
  MutantSearch(const Job& job, Ledger& ledger, EventReporter& events)
      : job_(job),
        mutation_(*job.mutation),
        judge_(mutation_.judge),
        ledger_(ledger),
        events_(events),
        tests_(ledger.tests()),
        met_(mutation_.unit, {}, job.provers.Refuted()) {
    for (uint32_t mutant = 1; mutant <= met_.label_count(); ++mutant) wanted_.insert(mutant);
    for (const uint32_t mutant : ProvedMutants(job, ledger)) wanted_.erase(mutant);
    for (const uint32_t mutant : mutation_.noticed_elsewhere()) {
      if (!mutation_.own.contains(mutant)) wanted_.erase(mutant);
    }
  }

  absl::Status Run(absl::Duration time) {
    const bool has_tests = std::ranges::any_of(
        tests_, [](const Ledger::Entry& entry) { return !IsUsers(entry.test); });
    if (!wanted_.empty() && has_tests) {
      SC_RETURN_IF_ERROR(judge_.Prepare());
      const absl::Time deadline = absl::Now() + time;
      SC_RETURN_IF_ERROR(JudgeTests());
      if (time > absl::ZeroDuration()) SC_RETURN_IF_ERROR(AddTests(deadline));
    }
    ledger_.ReplaceTests(Reduce(std::move(tests_), ledger_.SuiteDemands()));
    events_.Update();
    pb::Record record;
    record.mutable_noticed()->set_key(KeyOfTests(job_, ledger_));
    record.mutable_noticed()->mutable_mutants()->Assign(noticed_.begin(), noticed_.end());
    ledger_.Apply(record);
    return absl::OkStatus();
  }

 private:
  // As observations, they keep the test in the suite unless others notice them all.
  void Credit(const Mutants& mutants, pb::Test& test) {
    for (const uint32_t mutant : mutants) {
      test.add_observations(absl::StrCat("mutant ", mutant));
      noticed_.insert(mutant);
      wanted_.erase(mutant);
    }
  }

  absl::Status JudgeTests() {
    // Those that stay in any case go first.
    for (const bool pinned : {true, false}) {
      for (Ledger::Entry& entry : tests_) {
        if (IsUsers(entry.test) || entry.is_pinned != pinned) continue;
        if (job_.Cancelled()) return absl::CancelledError("cancelled");
        events_.Tick();
        entry.test.clear_observations();
        SC_ASSIGN_OR_RETURN(const Mutants noticed, judge_.Noticed(entry.test, wanted_));
        Credit(noticed, entry.test);
        if (!pinned) noticed_on_way_[WayOf(entry.test)].insert(noticed.begin(), noticed.end());
      }
    }
    survivors_ = wanted_;
    return absl::OkStatus();
  }

  absl::Status Offer(const std::string& inputs) {
    if (job_.Cancelled()) return absl::CancelledError("cancelled");
    events_.Tick();
    SC_ASSIGN_OR_RETURN(Trial trial, job_.replayer.Confirm(inputs));
    if (trial.ending != Trial::Ending::kClean) return absl::OkStatus();
    // A later test often notices what earlier ones were made for, and then takes their place.
    Mutants asked = survivors_;
    asked.merge(Mutants(noticed_on_way_[WayOf(trial.test)]));
    SC_ASSIGN_OR_RETURN(const Mutants noticed, judge_.Noticed(trial.test, asked));
    for (const uint32_t mutant : noticed) {
      if (wanted_.contains(mutant))
        *trial.test.add_notices() = mutation_.unit.labels(static_cast<int>(mutant) - 1);
    }
    if (trial.test.notices().empty()) return absl::OkStatus();
    trial.test.set_analyzer(kFinder);
    Credit(noticed, trial.test);
    tests_.push_back({trial.test, /*shrunk=*/true});
    ledger_.ReplaceTests(tests_);
    events_.NewTest(ledger_.Shown(ledger_.tests().back().test));
    return absl::OkStatus();
  }

  absl::Status Hunt(int attempts, absl::Time deadline) {
    return judge_.Search({wanted_, mutation_.own, attempts, deadline, job_.replayer,
                          [this](const std::string& inputs) { return Offer(inputs); }});
  }

  // Analyzers look for runs in which a mutant computes another value, or prove that there are none.
  // Returns how long their builds took.
  absl::StatusOr<absl::Duration> Solve(absl::Duration time) {
    Plan plan;
    AddSolvers(job_.plan.root, plan.root);
    const Observer silent;
    EventReporter events(met_, silent);
    OfferChecker checker(judge_, met_, events, nullptr);
    for (const Ledger::Entry& entry : tests_) {
      if (IsUsers(entry.test)) continue;
      SC_RETURN_IF_ERROR(checker.Consider({kFinder, entry.test.inputs()}, absl::Now()).status());
    }
    for (uint32_t mutant = 1; mutant <= met_.label_count(); ++mutant) {
      if (!wanted_.contains(mutant) || !mutation_.own.contains(mutant)) met_.SetAside(mutant, "");
    }
    if (plan.root.parts.empty() || met_.CountOpen() == 0) return absl::ZeroDuration();
    Settings settings = job_.settings;
    settings.run.time = absl::ToDoubleSeconds(time);
    settings.rte.time = 0;
    const Job job = {.unit = mutation_.unit,
                     .settings = settings,
                     .plan = plan,
                     .provers = job_.provers,
                     .replayer = judge_,
                     .store = job_.store,
                     .observer = silent,
                     .cache = job_.cache,
                     .scratch = job_.scratch / "mutant-solvers",
                     .cancel = job_.cancel,
                     .memory_mb = job_.memory_mb,
                     .quota = {.set_up = job_.quota.set_up,
                               .has_free_builds = job_.quota.has_free_builds,
                               .cores = job_.quota.cores}};
    Scheduler scheduler(job, met_, events);
    SC_RETURN_IF_ERROR(scheduler.Run(checker));
    return scheduler.LongestBuild();
  }

  void KeepProofs() {
    const std::vector<std::string> names = MutantNames(mutation_.unit);
    for (const uint32_t mutant : mutation_.own) {
      if (!wanted_.contains(mutant) || met_.KindOf(mutant) != Verdict::Kind::kUncoverable) continue;
      wanted_.erase(mutant);
      pb::Record record;
      pb::Record::MutantProof& proof = *record.mutable_mutant_proof();
      proof.set_mutant(names[mutant]);
      proof.set_analyzer(met_.VerdictOf(mutant).analyzer);
      proof.set_version(job_.provers.VersionOf(proof.analyzer()));
      ledger_.Apply(record);
    }
  }

  absl::Status AddTests(absl::Time deadline) {
    const auto left = [&] { return deadline - absl::Now(); };
    SC_RETURN_IF_ERROR(Hunt(kFirstAttempts, absl::Now() + left() / 2));
    if (wanted_.empty() || left() <= absl::ZeroDuration()) return absl::OkStatus();
    SC_ASSIGN_OR_RETURN(const absl::Duration building, Solve(std::min(left() / 2, kLongestTurn)));
    KeepProofs();
    return Hunt(kLastAttempts, deadline + building);
  }

  const Job& job_;
  const Job::Mutation& mutation_;
  MutantJudge& judge_;
  Ledger& ledger_;
  EventReporter& events_;
  std::vector<Ledger::Entry> tests_;
  Ledger met_;  // Of the mutants' own labels.
  Mutants wanted_;
  Mutants survivors_;  // Of the tests that the ledger came with.
  Mutants noticed_;
  // What those tests notice, by their labels. A new test with the same labels may make one
  // needless.
  std::map<std::vector<uint32_t>, Mutants> noticed_on_way_;
};

}  // namespace

absl::Status TryMutants(const Job& job, absl::Duration time, Ledger& ledger,
                        EventReporter& events) {
  if (job.mutation == nullptr || job.Cancelled()) return absl::OkStatus();
  if (time <= absl::ZeroDuration() && ledger.noticed().key() == KeyOfTests(job, ledger))
    return absl::OkStatus();
  const absl::Status status = MutantSearch(job, ledger, events).Run(time);
  // The tests are worth having without a score, which then counts every mutant as a survivor.
  if (absl::IsInvalidArgument(status)) {
    events.Log(Level::kWarning, absl::StrCat("its mutants cannot be tried: ", status.message()));
    return absl::OkStatus();
  }
  return absl::IsCancelled(status) ? absl::OkStatus() : status;
}

std::vector<MutantFate> MutantFates(const Job& job, const Ledger& ledger) {
  if (job.mutation == nullptr) return {};
  std::vector<MutantFate> fates(job.mutation->unit.labels_size(), MutantFate::kSurvived);
  for (const uint32_t mutant : ProvedMutants(job, ledger))
    fates[mutant - 1] = MutantFate::kEquivalent;
  if (ledger.noticed().key() != KeyOfTests(job, ledger)) return fates;
  for (const uint32_t mutant : ledger.noticed().mutants()) {
    if (mutant - 1 < fates.size()) fates[mutant - 1] = MutantFate::kNoticed;
  }
  return fates;
}

}  // namespace seacoral
