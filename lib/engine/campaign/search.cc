#include "lib/engine/campaign/search.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "lib/engine/campaign/closing.h"
#include "lib/engine/campaign/event_reporter.h"
#include "lib/engine/campaign/evidence.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/campaign/offer_checker.h"
#include "lib/engine/campaign/own_test_results.h"
#include "lib/engine/campaign/reasons.h"
#include "lib/engine/campaign/reduce.h"
#include "lib/engine/campaign/scheduler.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using Candidates = std::vector<OfferChecker::Candidate>;

constexpr absl::Duration kTimeForFirstTest = absl::Seconds(1);

// Whether the history is of the unit's code, which may since have moved.
bool IsSameCode(const History& history, const pb::Unit& unit) {
  return CodeOf(history.fingerprint) == CodeOf(unit.fingerprint());
}

std::optional<pb::Record> LastSearch(const History& history) {
  const auto found = std::ranges::find_if(history.records, &pb::Record::has_search);
  return found != history.records.end() ? std::optional(*found) : std::nullopt;
}

// A search that left no label open is recorded with infinite time, so more time never repeats it.
bool HasBeenSearched(const Job& job, const History& history) {
  const std::optional<pb::Record> last = LastSearch(history);
  return last.has_value() && IsSameCode(history, job.unit) && !job.quota.key.empty() &&
         last->search().key() == job.quota.key && last->search().seconds() >= job.settings.run.time;
}

Ledger NewLedger(const Job& job) { return Ledger(job.unit, job.pinned, job.provers.Refuted()); }

absl::StatusOr<History> Load(const Job& job) {
  SC_ASSIGN_OR_RETURN(History history, job.store.Load(job.unit.entrypoint()));
  job.provers.DropOutdated(history.records);
  job.provers.Learn(history.records);
  return history;
}

void ApplyAll(const History& history, Ledger& ledger) {
  for (const pb::Record& record : history.records) ledger.Apply(record);
}

// Every input in the history. They become the ledger's dropped tests, so that none is lost if the
// unit as it is now has no use for it.
Candidates Inherit(const History& history, Ledger& ledger) {
  Candidates candidates;
  const auto add = [&](const pb::Test& test, bool shrunk) {
    candidates.push_back({test.analyzer(), test.inputs(), shrunk});
    pb::Record record;
    record.mutable_dropped_test()->set_analyzer(test.analyzer());
    record.mutable_dropped_test()->set_inputs(test.inputs());
    ledger.Apply(record);
  };
  for (const pb::Record& record : history.records) {
    const pb::Test* test = TestOf(record);
    if (test != nullptr && !record.has_dropped_test()) add(*test, !record.has_test());
  }
  for (const pb::Record& record : history.records) {
    if (record.has_dropped_test()) add(record.dropped_test(), true);
    // A refuted analyzer stays refuted when the code under test changes.
    if (record.has_refutation()) ledger.Apply(record);
  }
  return candidates;
}

// Builds the replayer and runs the candidates. Nothing is stored, since a failure or a cancel must
// leave the old history whole.
absl::Status Retry(const Job& job, const Candidates& candidates, Ledger& ledger,
                   EventReporter& events) {
  SC_RETURN_IF_ERROR(job.replayer.Prepare());
  if (!candidates.empty()) {
    events.Log(Level::kInfo, absl::StrCat("replaying ", candidates.size(), " stored tests"));
  }
  OfferChecker checker(job.replayer, ledger, events, nullptr);
  for (const OfferChecker::Candidate& candidate : candidates) {
    if (job.Cancelled()) return absl::CancelledError("cancelled");
    events.Tick();
    SC_RETURN_IF_ERROR(checker.Consider(candidate, absl::InfiniteFuture()).status());
  }
  return absl::OkStatus();
}

// Carries over the records that replay cannot make again. A failure is dropped if its finding no
// longer occurs.
void KeepConclusions(const History& history, Ledger& ledger) {
  for (const pb::Record& record : history.records) {
    const std::string& finding = record.failure().finding();
    const bool still_fails = finding.empty() || ledger.FindingAt(finding) != nullptr;
    if (record.has_proof() || record.has_reason() || record.has_advance() ||
        record.has_mutant_proof() || record.has_noticed() ||
        (record.has_failure() && still_fails)) {
      ledger.Apply(record);
    }
  }
}

template <typename Why>
void ExplainOpenLabels(Ledger& ledger, const Why& why) {
  for (uint32_t label = 1; label <= ledger.label_count(); ++label) {
    if (!ledger.IsOpen(label)) continue;
    pb::Record record;
    record.mutable_reason()->add_labels(label);
    record.mutable_reason()->set_text(why(label));
    ledger.Apply(record);
  }
}

absl::Status Save(const Job& job, const Ledger& ledger,
                  const std::optional<pb::Record>& search = std::nullopt) {
  History history = {job.unit.fingerprint(), ledger.Records()};
  job.provers.Learn(history.records);
  if (search.has_value()) history.records.push_back(*search);
  return job.store.Replace(job.unit.entrypoint(), history);
}

// Nothing if the search was cut short. An analyzer may have failed by accident, as when it is
// killed or the disk is full, so such a search only counts as done when it is made a second time.
std::optional<pb::Record> SearchRecord(const Job& job, const History& history, const Ledger& ledger,
                                       const std::vector<AnalyzerRun>& runs) {
  if (job.quota.key.empty() || job.Cancelled()) return std::nullopt;
  const bool has_failure = !std::ranges::all_of(runs, &std::string::empty, &AnalyzerRun::failure);
  const pb::Record last = LastSearch(history).value_or(pb::Record());
  const bool is_retry = last.search().key() == job.quota.key && last.search().seconds() == 0;
  const double seconds = ledger.CountOpen() > 0 ? job.settings.run.time : HUGE_VAL;
  pb::Record record;
  record.mutable_search()->set_key(job.quota.key);
  record.mutable_search()->set_seconds(has_failure && !is_retry ? 0 : seconds);
  return record;
}

absl::Status PolishSuite(const Job& job, absl::Time end, Ledger& ledger, EventReporter& events) {
  const auto hurried = [&] {
    events.Tick();
    return job.Cancelled();
  };
  SC_ASSIGN_OR_RETURN(
      std::vector<Ledger::Entry> tests,
      Polish(ledger.tests(), job.replayer, TimeFor(ClosingStep::kShrinking, job, ledger, end),
             hurried, ledger.SuiteDemands()));
  ledger.ReplaceTests(std::move(tests));
  events.Update();  // A shrunk test can stumble on a label that nothing had covered.
  events.Log(Level::kDebug, "the tests are shrunk");
  return Advise(job, TimeFor(ClosingStep::kAdvice, job, ledger, end), ledger);
}

// Analyzers offer only what meets an open label, and a function may have none of its own.
absl::Status TestAtLeastOnce(const Job& job, const Ledger& ledger, OfferChecker& checker) {
  const bool has_only_faults = ledger.tests().empty() && !ledger.findings().empty();
  if (!(ledger.HasNoCleanCall() || has_only_faults) || job.Cancelled()) return absl::OkStatus();
  // A first test is worth overrunning the budget for.
  const absl::Time deadline = absl::Now() + kTimeForFirstTest;
  SC_ASSIGN_OR_RETURN(std::vector<std::string> plain, job.replayer.Vary("", {}, deadline));
  std::ranges::copy(job.late_seeds, std::back_inserter(plain));
  for (const std::string& inputs : plain) {
    SC_RETURN_IF_ERROR(checker.Consider({"seacoral", inputs}, deadline).status());
  }
  return absl::OkStatus();
}

Results Summarize(const Job& job, const Ledger& ledger) {
  Results results = {.findings = ledger.FailingTests(),
                     .mutants = MutantFates(job, ledger),
                     .cancelled = job.Cancelled()};
  UnitReport& report = results.report;
  report.entrypoint = job.unit.entrypoint();
  report.contradictions = ledger.Contradictions();
  const bool is_untested = ledger.HasNoCleanCall();
  for (const pb::Label& label : job.unit.labels()) {
    if (label.is_goal()) break;
    report.labels.push_back(ToLabel(label));
    report.verdicts.push_back(ledger.VerdictOf(report.labels.size()));
  }
  for (Verdict& verdict : report.verdicts) {
    if (verdict.kind != Verdict::Kind::kUncoverable || !is_untested) continue;
    verdict = {.reason = absl::StrCat("no call of ", Quoted(report.entrypoint),
                                      " ends cleanly, so it could not be tested; see its findings "
                                      "and what is assumed of its inputs")};
  }
  for (const Ledger::Entry& entry : ledger.tests()) {
    results.tests.push_back(ledger.Shown(entry.test));
    report.tests.push_back(ToTest(results.tests.back()));
  }
  for (const pb::Record::Advance& advance : ledger.timeline()) {
    report.timeline.push_back({advance.seconds(),
                               advance.analyzer(),
                               advance.labels(),
                               {advance.decided().begin(), advance.decided().end()}});
  }
  std::map<std::string, size_t> listed;
  for (const pb::Finding& finding : results.findings) {
    report.tests.push_back(ToTest(finding.test()));
    const auto [known, is_new] = listed.emplace(FindingKey(finding), report.findings.size());
    if (is_new) {
      report.findings.push_back(ToFinding(finding));
    } else {
      report.findings[known->second].more_tests.push_back(finding.test().id());
    }
  }
  return results;
}

Results Provisional(const Job& job, Ledger& ledger) {
  ExplainOpenLabels(ledger, [](uint32_t) { return "cancelled before the search began"; });
  Results results = Summarize(job, ledger);
  results.cancelled = results.provisional = true;
  return results;
}

absl::StatusOr<History> LoadExisting(const Job& job) {
  SC_ASSIGN_OR_RETURN(History history, Load(job));
  if (!history.fingerprint.empty()) return history;
  return absl::NotFoundError(absl::StrCat("nothing is stored for ", Quoted(job.unit.entrypoint()),
                                          " in ", job.settings.run.workdir.string(),
                                          "; generate tests first"));
}

void LogStart(const History& history, const Ledger& ledger, EventReporter& events) {
  if (history.fingerprint == ledger.unit().fingerprint()) {
    events.Log(Level::kInfo,
               absl::StrCat("resuming from ", ledger.tests().size(), " stored tests"));
  } else if (!history.fingerprint.empty() && !IsSameCode(history, ledger.unit())) {
    events.Log(Level::kNotice, Quoted(ledger.unit().entrypoint()) +
                                   " has changed: its proofs are dropped and its tests replayed");
  }
}

absl::StatusOr<Results> ReplayStoredFrom(const Job& job, const OwnTestResults& own_tests) {
  SC_ASSIGN_OR_RETURN(History history, LoadExisting(job));
  OwnTestResults::Forget(history);
  Ledger ledger = NewLedger(job);
  const Candidates inherited = Inherit(history, ledger);
  EventReporter events(ledger, job.observer);
  own_tests.Enter(ledger, events);
  const absl::Status replayed = Retry(job, inherited, ledger, events);
  if (absl::IsCancelled(replayed)) return Provisional(job, ledger);
  SC_RETURN_IF_ERROR(replayed);

  ExplainOpenLabels(ledger, [](uint32_t) { return reasons::kNoStoredTest; });
  const bool is_same = IsSameCode(history, job.unit);
  if (is_same) KeepConclusions(history, ledger);
  SC_RETURN_IF_ERROR(PolishSuite(job, absl::InfiniteFuture(), ledger, events));
  SC_RETURN_IF_ERROR(TryMutants(job, absl::ZeroDuration(), ledger, events));
  std::optional<pb::Record> search = LastSearch(history);
  // With other tests of the user's, the last search no longer stands for what is stored.
  if (!is_same || (search.has_value() && search->search().key() != job.quota.key)) search.reset();
  SC_RETURN_IF_ERROR(Save(job, ledger, search));
  return Summarize(job, ledger);
}

absl::Status TakeSeeds(const Job& job, const Ledger& ledger, OfferChecker& checker) {
  if (!job.seeds_for) return absl::OkStatus();
  for (const std::string& inputs : job.seeds_for(Summarize(job, ledger)))
    SC_RETURN_IF_ERROR(checker.Consider({"seacoral", inputs}, absl::Now()).status());
  return absl::OkStatus();
}

absl::Status Close(const Job& job, absl::Time end, Ledger& ledger, OfferChecker& checker,
                   EventReporter& events) {
  events.Log(Level::kDebug, "the search is over");
  SC_RETURN_IF_ERROR(TestAtLeastOnce(job, ledger, checker));
  SC_RETURN_IF_ERROR(
      LookForEvidence(job, TimeFor(ClosingStep::kEvidence, job, ledger, end), ledger, checker));
  SC_RETURN_IF_ERROR(PolishSuite(job, end, ledger, events));
  events.Log(Level::kDebug, "the remedies are complete");
  // The hunt takes all the time that it is given, so the grace is kept for its last step.
  return TryMutants(job, TimeFor(ClosingStep::kMutants, job, ledger, end - GraceOf(job)), ledger,
                    events);
}

absl::StatusOr<Results> SearchFrom(const Job& job, const OwnTestResults& own_tests) {
  History history;
  if (!job.settings.run.clean_start || !job.late_seeds.empty()) {
    SC_ASSIGN_OR_RETURN(history, Load(job));
  } else {
    for (const std::string& inputs : job.pinned) {
      history.records.emplace_back().mutable_shrunk_test()->set_inputs(inputs);
    }
  }
  const bool resuming = history.fingerprint == job.unit.fingerprint();
  if (job.late_seeds.empty() && HasBeenSearched(job, history)) {
    if (job.observer.on_log) {
      job.observer.on_log(Level::kNotice,
                          "nothing has changed since the last search; to search "
                          "again, give more time, other tools or another seed");
    }
    return resuming ? Recall(job) : ReplayStoredFrom(job, own_tests);
  }
  OwnTestResults::Forget(history);
  Ledger ledger = NewLedger(job);
  if (resuming) ApplyAll(history, ledger);
  const Candidates inherited = resuming ? Candidates() : Inherit(history, ledger);
  EventReporter events(ledger, job.observer);
  LogStart(history, ledger, events);
  own_tests.Enter(ledger, events);
  if (!job.late_seeds.empty()) ledger.set_seeds(job.late_seeds);

  Scheduler scheduler(job, ledger, events);
  if (!resuming) {
    const absl::Status carried = Retry(job, inherited, ledger, events);
    if (absl::IsCancelled(carried)) return Provisional(job, ledger);
    SC_RETURN_IF_ERROR(carried);
    if (IsSameCode(history, job.unit)) KeepConclusions(history, ledger);
    SC_RETURN_IF_ERROR(Save(job, ledger));
  } else if (scheduler.started_any()) {
    const absl::Status prepared = job.replayer.Prepare();
    if (absl::IsCancelled(prepared)) return Provisional(job, ledger);
    SC_RETURN_IF_ERROR(prepared);
  }

  OfferChecker checker(job.replayer, ledger, events, &job.store, scheduler.start());
  SC_RETURN_IF_ERROR(scheduler.Run(checker, [&] { return TakeSeeds(job, ledger, checker); }));
  SC_RETURN_IF_ERROR(Close(job, scheduler.end() + GraceOf(job), ledger, checker, events));
  ExplainOpenLabels(ledger, [&](uint32_t label) { return scheduler.WhyOpen(label); });
  SC_RETURN_IF_ERROR(Save(job, ledger, SearchRecord(job, history, ledger, scheduler.Outcomes())));

  Results results = Summarize(job, ledger);
  results.seconds_used =
      absl::ToDoubleSeconds(BudgetOf(job) - (scheduler.end() - absl::Now())) + job.quota.spare;
  results.report.analyzers = scheduler.Outcomes();
  for (const Tool& tool : job.plan.missed) {
    results.report.analyzers.push_back(
        {tool.name, 0, "is unavailable: " + tool.unavailable, /*is_unavailable=*/true,
         tool.state == Tool::State::kNotLoaded ? AnalyzerRun::Ending::kNotLoaded
                                               : AnalyzerRun::Ending::kNotInstalled});
  }
  return results;
}

absl::StatusOr<Results> AfterOwnTests(Job job, decltype(SearchFrom) task) {
  const absl::StatusOr<OwnTestResults> own_tests = OwnTestResults::Take(job);
  if (absl::IsCancelled(own_tests.status())) {
    Ledger ledger = NewLedger(job);
    return Provisional(job, ledger);
  }
  SC_RETURN_IF_ERROR(own_tests.status());
  if (!job.quota.key.empty()) job.quota.key += own_tests->Key();
  SC_ASSIGN_OR_RETURN(Results results, task(job, *own_tests));
  own_tests->AddTo(results.report);
  return results;
}

}  // namespace

absl::StatusOr<Results> Search(const Job& job) { return AfterOwnTests(job, SearchFrom); }

absl::StatusOr<Results> ReplayStored(const Job& job) {
  return AfterOwnTests(job, ReplayStoredFrom);
}

absl::StatusOr<Results> Recall(const Job& job) {
  SC_ASSIGN_OR_RETURN(const History history, LoadExisting(job));
  if (history.fingerprint != job.unit.fingerprint()) {
    return absl::FailedPreconditionError(
        absl::StrCat("the sources or options of ", Quoted(job.unit.entrypoint()),
                     " have changed since its results were stored; replay or generate first"));
  }
  Ledger ledger = NewLedger(job);
  ApplyAll(history, ledger);
  ledger.ReplaceTests(Reduce(ledger.tests(), ledger.SuiteDemands()));
  return Summarize(job, ledger);
}

}  // namespace seacoral
