#include "lib/results/committed/committed_tests.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "lib/results/committed/conclusions.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;

constexpr size_t kMostNotices = 3;
constexpr char kCleanStart[] = "a clean start did not find it again";

// The part of the conclusions that is worth rewriting a committed file for. It leaves out reasons
// and failures, which mention lines, and a search's key, which depends on what is installed.
std::set<std::string> Essence(const std::vector<pb::Record>& conclusions) {
  std::set<std::string> essence;
  for (const pb::Record& record : conclusions) {
    if (record.has_proof() || record.has_refutation() || record.has_mutant_proof())
      essence.insert(record.SerializeAsString());
    if (record.has_search()) essence.insert("searched");
  }
  return essence;
}

std::set<std::string> FormerStubs(const Notation& notation, const TestText& text) {
  std::set<std::string> names = notation.StubsIn(text);
  for (const std::string& name : notation.Stubs()) names.erase(name);
  return names;
}

}  // namespace

CommittedTests::CommittedTests(Job& job, const Notation& notation, Policy policy)
    : job_(job),
      setup_{&notation, &job.replayer},
      policy_(std::move(policy)),
      code_(CodeOf(job.unit.fingerprint())),
      starts_clean_(Searches() && job.settings.run.clean_start) {}

fs::path CommittedTests::Path(const char* extension) const {
  return job_.settings.run.output / kTestDataFolder / (policy_.stem + extension);
}

absl::Status CommittedTests::ReadEntries() {
  const auto shown = [&](const char* extension) {
    return DisplayPath(Path(extension), job_.settings.project_dir);
  };
  SC_ASSIGN_OR_RETURN(file_, TestFile::Read(Path(".toml"), job_.settings, policy_.renames));
  SC_ASSIGN_OR_RETURN(conclusions_, ReadConclusions(Path(".proofs"), shown(".proofs"), code_));
  job_.provers.DropOutdated(conclusions_);
  for (StoredTest& stored : file_.Tests()) {
    absl::StatusOr<pb::Test> test = setup_.notation->Read(stored.text);
    if (absl::IsInvalidArgument(test.status())) {
      return absl::DataLossError(StrCat(shown(".toml"), ":", test.status().message()));
    }
    settlement_.requirements[stored.name] = stored.requirements;
    settlement_.notices[stored.name] = stored.notices;
    Entry& entry = entries_.emplace_back(Entry{.stored = std::move(stored),
                                               .test = test.value_or(pb::Test()),
                                               .misfit = std::string(test.status().message())});
    SC_RETURN_IF_ERROR(Place(entry));
  }
  // A finding keeps its own test, even if a covering one now runs into it too.
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    return std::pair(entry.stored.shows.empty(), entry.stored.name);
  });
  return CheckCalleesAreGiven();
}

// A command that leaves out a callee's source would otherwise accept the results of its stub.
absl::Status CommittedTests::CheckCalleesAreGiven() const {
  std::set<std::string> missing = setup_.notation->Stubs();
  std::erase_if(missing, [&](const std::string& name) {
    return !policy_.tested_elsewhere.contains(name) ||
           std::ranges::count(job_.settings.project.stubs, name) > 0 ||
           std::ranges::any_of(entries_, [&](const Entry& entry) {
             return setup_.notation->StubsIn(entry.stored.text).contains(name);
           });
  });
  for (const Entry& entry : entries_) {
    if (missing.empty() || !entry.runs_with_unit() || !entry.stored.shows.empty()) continue;
    SC_ASSIGN_OR_RETURN(const RunComparison run, CompareRun(setup_, entry.test));
    if (!run.has_changed()) continue;
    return absl::FailedPreconditionError(
        StrCat(entry.stored.name, " was written with no stub for ", Quoted(*missing.begin()),
               ", whose source is not given or cannot be read; give it, or list the function in "
               "project.stubs"));
  }
  return absl::OkStatus();
}

// Sets a test apart, to run under other settings, if the unit's own would change what it calls.
absl::Status CommittedTests::Place(Entry& entry) {
  const StoredTest& stored = entry.stored;
  if (!entry.misfit.empty() || !setup_.notation->ReadsExactly(stored.text)) {
    // With other values, a person's test would be credited for what they did not write.
    if (entry.misfit.empty() && stored.found_by == kAuthor)
      entry.misfit = setup_.notation->WhyOtherValues(stored.text);
    return SetApart(entry, /*only_if_unchanged=*/false);
  }
  const bool runs_the_same =
      FormerStubs(*setup_.notation, stored.text).empty() &&
      RunTheSameFunctions(stored.settings, CallSettingsFor(job_.settings, stored.text.inputs));
  if (!stored.shows.empty() || runs_the_same) return absl::OkStatus();
  SC_ASSIGN_OR_RETURN(const RunComparison run, CompareRun(setup_, entry.test));
  return run.has_changed() ? SetApart(entry, /*only_if_unchanged=*/true) : absl::OkStatus();
}

// Leaves the entry as it is if no other settings suit it. Then it is the code that has changed.
absl::Status CommittedTests::SetApart(Entry& entry, bool only_if_unchanged) {
  const StoredTest& stored = entry.stored;
  std::vector<CallSettings> others =
      OtherCallSettings(stored.settings, job_.settings, stored.text.inputs);
  const CallSettings stubbed =
      WithStubs(stored.settings, FormerStubs(*setup_.notation, stored.text));
  if (stubbed != stored.settings) others.push_back(stubbed);
  for (const CallSettings& settings : others) {
    const absl::StatusOr<ReplaySetup> setup = policy_.setup_for(settings);
    if (!setup.ok()) continue;
    const absl::StatusOr<pb::Test> test = setup->notation->Read(stored.text);
    if (!test.ok() || !setup->notation->ReadsExactly(stored.text)) continue;
    bool is_unchanged = true;
    if (stored.shows.empty()) {
      SC_ASSIGN_OR_RETURN(const RunComparison run, CompareRun(*setup, *test));
      is_unchanged = !run.has_changed();
    }
    if (only_if_unchanged && !is_unchanged) continue;
    entry.test = *test;
    entry.misfit.clear();
    entry.apart = settings;
    if (is_unchanged) break;
  }
  return absl::OkStatus();
}

bool CommittedTests::IsCurrent(const History& stored) const {
  std::set<std::string> inputs;
  for (const pb::Record& record : stored.records) {
    if (const pb::Test* test = TestOf(record);
        test != nullptr && !record.has_dropped_test() && !IsUsers(*test))
      inputs.insert(test->inputs());
  }
  if (policy_.purpose == Purpose::kRefresh && inputs != job_.pinned) return false;
  return stored.fingerprint == job_.unit.fingerprint() &&
         std::ranges::includes(inputs, job_.pinned) &&
         std::ranges::includes(Essence(stored.records), Essence(conclusions_));
}

History CommittedTests::Import(const History& stored, const std::vector<pb::Test>& given) {
  const bool is_same = CodeOf(stored.fingerprint) == code_;
  // No unit has such a fingerprint, so the tests are replayed before they count.
  History history = {is_same || !conclusions_.empty() ? code_ + "/" : "/", conclusions_};
  const auto add = [&](const std::string& analyzer, const std::string& inputs) {
    pb::Test& added = *history.records.emplace_back().mutable_shrunk_test();
    added.set_analyzer(analyzer);
    added.set_inputs(inputs);
  };
  for (const Entry& entry : entries_) {
    if (entry.runs_with_unit()) add(entry.stored.found_by, entry.test.inputs());
  }
  for (const pb::Test& test : given) add(test.analyzer(), test.inputs());
  std::set<std::string> known;
  for (const pb::Record& record : conclusions_) known.insert(record.SerializeAsString());
  const bool runs_store = Searches() || (!has_text() && policy_.falls_back_on_store);
  for (const pb::Record& record : stored.records) {
    const pb::Test* test = TestOf(record);
    if (test == nullptr) {
      if ((is_same || record.has_refutation()) && !known.contains(record.SerializeAsString()))
        history.records.push_back(record);
    } else if (job_.pinned.contains(test->inputs()) || IsUsers(*test)) {
      continue;
    } else if (runs_store) {
      history.records.push_back(record);
    } else {
      set_aside_.push_back(*test);
    }
  }
  return history;
}

absl::StatusOr<bool> CommittedTests::Load(const std::vector<pb::Test>& given) {
  SC_RETURN_IF_ERROR(ReadEntries());
  for (const Entry& entry : entries_) {
    if (entry.runs_with_unit() && !IsForgotten(entry)) job_.pinned.insert(entry.test.inputs());
  }
  const bool is_replay = policy_.purpose == Purpose::kReplay;
  const bool uses_store_as_it_is =
      !has_text() && given.empty() && (!is_replay || policy_.falls_back_on_store);
  if (starts_clean_ || uses_store_as_it_is) return false;
  SC_ASSIGN_OR_RETURN(const History stored, job_.store.Load(job_.unit.entrypoint()));
  if (given.empty() && !is_replay && IsCurrent(stored)) return false;
  const bool is_outdated =
      !stored.fingerprint.empty() && stored.fingerprint != job_.unit.fingerprint();
  if (policy_.purpose == Purpose::kExport && is_outdated) return false;
  SC_RETURN_IF_ERROR(job_.store.Replace(job_.unit.entrypoint(), Import(stored, given)));
  return true;
}

Consent CommittedTests::ConsentFor(const Entry& entry) const {
  return policy_.consent ? policy_.consent(entry.stored.name) : Consent::kNone;
}

const pb::Test* CommittedTests::FindRun(const Entry& entry, const Results& results) const {
  const auto found = std::ranges::find_if(results.tests, [&](const pb::Test& test) {
    return test.inputs() == entry.test.inputs() && !IsUsers(test) &&
           !settlement_.names.contains(test.id());
  });
  return found != results.tests.end() && !entry.apart ? &*found : nullptr;
}

// A test that an earlier release numbered is entered anew, with a name and in today's forms.
bool CommittedTests::TakeOutForTitle(const Entry& entry, const pb::Test& test) {
  const StoredTest& stored = entry.stored;
  const bool is_due = (Searches() || policy_.consent) && stored.has_number && !stored.is_personal &&
                      !entry.apart && setup_.notation->ReadsExactly(stored.text) &&
                      !setup_.notation->Titles(test, stored.shows, {}).empty();
  if (is_due) file_.Remove(stored.name);
  return is_due;
}

absl::Status CommittedTests::Enter(const pb::Test& test, const std::string& shows,
                                   const Results& results) {
  if (IsUsers(test) || settlement_.names.contains(test.id())) return absl::OkStatus();
  SC_ASSIGN_OR_RETURN(const TestText text, setup_.notation->Write(test));
  StoredTest stored = {.found_by = test.analyzer(),
                       .text = text,
                       .shows = shows,
                       .settings = CallSettingsFor(job_.settings, text.inputs)};
  for (const pb::Label& mutant : test.notices()) {
    if (stored.notices.size() < kMostNotices) stored.notices.push_back(mutant.mutant().summary());
  }
  const std::string function = FunctionNamed(job_.unit.entrypoint());
  const std::string name = file_.Add(function.empty() ? job_.unit.entrypoint() : function,
                                     setup_.notation->Titles(test, shows, results.tests), stored);
  settlement_.names[test.id()] = name;
  settlement_.notices[name] = stored.notices;
  return absl::OkStatus();
}

void CommittedTests::Remove(const Entry& entry, const std::string& reason) {
  file_.Remove(entry.stored.name);
  settlement_.removed.push_back({job_.unit.entrypoint(), entry.stored.name, reason,
                                 entry.stored.requirements,
                                 setup_.notation->CaseOf(entry.stored.text)});
}

void CommittedTests::Retire(const Entry& entry, const std::string& reason, Consent consent) {
  if (MayRemove(entry.stored, consent)) return Remove(entry, reason);
  settlement_.retired.push_back(Retired(job_.unit.entrypoint(), entry.stored, reason,
                                        setup_.notation->CaseOf(entry.stored.text)));
}

// A test that now faults is kept, and becomes the reproducer of that finding.
void CommittedTests::Accept(const Entry& entry, const RunComparison& run, Consent consent,
                            const Results& results) {
  if (!run.is_clean() && !run.trial.fault.has_value()) {
    return Retire(entry, run.actual.front(), consent);
  }
  StoredTest accepted = entry.stored;
  accepted.text.results = run.results;
  accepted.settings = entry.apart.value_or(CallSettingsFor(job_.settings, accepted.text.inputs));
  if (run.trial.fault.has_value()) accepted.shows = run.trial.fault->kind();
  file_.Update(accepted);
  for (const pb::Finding& finding : results.findings) {
    if (finding.test().inputs() != entry.test.inputs() || entry.apart) continue;
    settlement_.names.emplace(finding.test().id(), accepted.name);
  }
}

absl::Status CommittedTests::SettleCovering(Entry& entry, Results& results) {
  const StoredTest& stored = entry.stored;
  if (!entry.misfit.empty()) {
    Retire(entry, entry.misfit, ConsentFor(entry));
    return absl::OkStatus();
  }
  const pb::Test* kept = FindRun(entry, results);
  SC_ASSIGN_OR_RETURN(const ReplaySetup setup, entry.apart ? policy_.setup_for(*entry.apart)
                                                           : absl::StatusOr<ReplaySetup>(setup_));
  SC_ASSIGN_OR_RETURN(const RunComparison run, CompareRun(setup, entry.test, kept));
  if (run.trial.ending == Trial::Ending::kRejected && !job_.unit.assumptions().empty()) {
    const bool was_apart = entry.apart.has_value();
    if (!was_apart) SC_RETURN_IF_ERROR(SetApart(entry, /*only_if_unchanged=*/false));
    if (was_apart || !entry.apart)
      entry.misfit = "it is no longer a legal call: " + run.trial.detail;
    return SettleCovering(entry, results);
  }
  const Consent consent = run.has_changed() ? ConsentFor(entry) : Consent::kNone;
  const bool is_held = run.has_changed() && consent == Consent::kNone;
  if (is_held) {
    settlement_.changed.push_back({job_.unit.entrypoint(), stored.name, TextsOf(stored.text.inputs),
                                   run.is_clean() ? run.expected : TextsOf(stored.text.results),
                                   run.actual, setup.notation->CaseOf(stored.text),
                                   setup.notation->CaseOf({stored.text.inputs, run.results})});
  } else if (run.has_changed()) {
    Accept(entry, run, consent, results);
    if (!run.is_clean()) return absl::OkStatus();
  } else if (kept == nullptr && IsForgotten(entry)) {
    Remove(entry, kCleanStart);
    return absl::OkStatus();
  }
  pb::Test test = run.is_clean() ? run.trial.test : entry.test;
  if (is_held) test.set_outcome(run.expected_outcome);
  test.set_analyzer(stored.found_by);
  if (kept != nullptr) {
    results.tests[kept - results.tests.data()] = test;
    if (!run.has_changed() && TakeOutForTitle(entry, test)) return absl::OkStatus();
  } else {
    test.clear_labels();
    test.set_id(++last_id_);
    results.report.tests.push_back(
        {.id = test.id(), .analyzer = test.analyzer(), .inputs = test.summary()});
    (entry.apart ? settlement_.set_apart[*entry.apart] : results.tests).push_back(test);
  }
  settlement_.names[test.id()] = stored.name;
  return absl::OkStatus();
}

// A reproducer whose finding is not in the report stays in the test data: the fault may come back.
absl::Status CommittedTests::SettleFinding(const Entry& entry, const Results& results) {
  StoredTest stored = entry.stored;
  const auto found = std::ranges::find_if(results.findings, [&](const pb::Finding& finding) {
    return finding.test().inputs() == entry.test.inputs() &&
           !settlement_.names.contains(finding.test().id());
  });
  if (!entry.misfit.empty()) {
    Retire(entry, entry.misfit, ConsentFor(entry));
  } else if (found != results.findings.end() && !entry.apart) {
    if (TakeOutForTitle(entry, found->test())) return absl::OkStatus();
    settlement_.names[found->test().id()] = stored.name;
    stored.shows = found->kind();
    file_.Update(stored);
  } else if (const pb::Test* mended = FindRun(entry, results)) {
    SC_ASSIGN_OR_RETURN(stored.text, setup_.notation->Write(*mended));
    settlement_.names[mended->id()] = stored.name;
    stored.shows.clear();
    file_.Update(stored);
  } else if (IsForgotten(entry)) {
    Remove(entry, kCleanStart);
  }
  return absl::OkStatus();
}

absl::Status CommittedTests::AddFiles() {
  const bool only_reads = policy_.purpose == Purpose::kReplay || (!Searches() && has_text());
  if (only_reads && !policy_.consent) return absl::OkStatus();
  if (file_.HasChanged()) settlement_.files[".toml"] = file_.Text();
  SC_ASSIGN_OR_RETURN(const History stored, job_.store.Load(job_.unit.entrypoint()));
  const std::vector<pb::Record> conclusions = ConclusionsIn(stored);
  if (!only_reads && (file_.HasChanged() || Essence(conclusions) != Essence(conclusions_))) {
    settlement_.files[".proofs"] = WriteConclusions(conclusions, code_);
  }
  return absl::OkStatus();
}

absl::StatusOr<CommittedTests::Settlement> CommittedTests::Settle(Results& results) {
  for (const pb::Test& test : set_aside_) {
    pb::Record record;
    record.mutable_dropped_test()->set_analyzer(test.analyzer());
    record.mutable_dropped_test()->set_inputs(test.inputs());
    SC_RETURN_IF_ERROR(job_.store.Append(job_.unit.entrypoint(), record));
  }
  last_id_ = results.report.tests.size();
  for (Entry& entry : entries_) {
    SC_RETURN_IF_ERROR(entry.stored.shows.empty() ? SettleCovering(entry, results)
                                                  : SettleFinding(entry, results));
  }
  for (const pb::Test& test : results.tests) SC_RETURN_IF_ERROR(Enter(test, "", results));
  for (const pb::Finding& finding : results.findings) {
    SC_RETURN_IF_ERROR(Enter(finding.test(), finding.kind(), results));
  }
  std::map<std::string, TestText> texts;
  for (StoredTest& stored : file_.Tests()) texts[stored.name] = std::move(stored.text);
  for (Test& test : results.report.tests) {
    if (!test.file.empty()) continue;
    test.name = settlement_.names[test.id];
    test.requirements = settlement_.requirements[test.name];
    test.data = setup_.notation->CaseOf(texts[test.name]);
  }
  SC_RETURN_IF_ERROR(AddFiles());
  return std::move(settlement_);
}

}  // namespace seacoral
