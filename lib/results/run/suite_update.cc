#include "lib/results/run/suite_update.h"

#include <algorithm>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "lib/engine/language/project.h"
#include "lib/engine/language/stems.h"
#include "lib/results/committed/run_comparison.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr char kHasNoTests[] = " has no tests; generate tests first";

class SuiteUpdater {
 public:
  explicit SuiteUpdater(const SuiteUpdate& update)
      : update_(update),
        pass_(update.pass),
        units_(pass_.project.units()),
        is_single_(units_.front().is_only) {}

  absl::StatusOr<UpdatedSuites> Run() && {
    SC_ASSIGN_OR_RETURN(Report report, RunPass(pass_, std::bind_front(&SuiteUpdater::Work, this)));
    results_.report.units = std::move(report.units);
    results_.report.cancelled = report.cancelled;
    results_.report.mutation = std::move(report.mutation);
    results_.has_output |= pass_.units.empty();
    FailUntested();
    const auto order = [](const auto& test) { return std::tie(test.entrypoint, test.name); };
    std::ranges::sort(results_.report.changed, {}, order);
    std::ranges::sort(results_.report.retired, {}, order);
    std::ranges::sort(results_.report.removed, {}, order);
    return std::move(results_);
  }

 private:
  absl::StatusOr<Results> Work(const UnitTask& task) {
    const size_t index = task.index;
    Job& job = task.job;
    const std::unique_ptr<Notation> notation = task.unit.MakeNotation();
    ReplaySetups setups(pass_.project, index, job.settings, pass_.folder.cache(), job.scratch,
                        pass_.cancel);
    CommittedTests committed(job, *notation, PolicyFor(index, task.is_skipped, setups));
    std::vector<std::string> warnings;
    SC_ASSIGN_OR_RETURN(const std::vector<pb::Test> given,
                        task.unit.GivenTests(job.scratch, pass_.cancel, warnings));
    for (const std::string& text : warnings)
      job.observer.on_log(task.is_second ? Level::kInfo : Level::kWarning, text);
    SC_ASSIGN_OR_RETURN(const bool awaits_replay, committed.Load(given));
    const bool is_untested = update_.purpose == Purpose::kReplay && !committed.has_text() &&
                             given.empty() && !update_.data.stems().empty();
    if (is_untested && is_single_)
      return absl::NotFoundError(Quoted(units_[index].name) + kHasNoTests);
    auto* action = update_.purpose == Purpose::kSearch ? Search : ReplayStored;
    const bool only_exports =
        update_.purpose == Purpose::kExport || update_.purpose == Purpose::kRefresh;
    if (task.is_skipped || (only_exports && !awaits_replay)) action = Recall;
    if (task.is_second && job.late_seeds.empty()) action = awaits_replay ? ReplayStored : Recall;
    absl::StatusOr<Results> results = action(job);
    if (task.is_cancelled && !results.ok()) return absl::CancelledError("the run was cancelled");
    const bool has_nothing =
        !results.ok() || (!committed.has_text() && results->report.tests.empty());
    if (task.is_skipped && has_nothing) {
      return absl::DeadlineExceededError("no time was left for it; raise run.total-time");
    }
    SC_RETURN_IF_ERROR(results.status());
    if (results->provisional && !is_single_) return absl::CancelledError("the run was cancelled");
    if (action == Search && task.is_put_off && task.is_put_off(*results)) return results;
    if (is_untested) {
      const std::scoped_lock lock(mutex_);
      untested_.insert(index);
    } else if (!results->provisional) {
      SC_ASSIGN_OR_RETURN(CommittedTests::Settlement settled, committed.Settle(*results));
      SC_RETURN_IF_ERROR(
          Export(index, task.unit, setups, std::move(settled), job.scratch, *results));
    }
    return results;
  }

  // Where its test data lies now.
  const std::string& OldStemOf(size_t unit) const {
    const auto moved = update_.moves.old_stems.find(unit);
    return moved != update_.moves.old_stems.end() ? moved->second : units_[unit].stem;
  }

  CommittedTests::Policy PolicyFor(size_t unit, bool is_skipped, ReplaySetups& setups) const {
    CommittedTests::Policy policy = {.purpose = is_skipped ? Purpose::kExport : update_.purpose,
                                     .stem = OldStemOf(unit),
                                     .renames = update_.moves.renames,
                                     .tested_elsewhere = update_.data.functions_not_given(),
                                     .falls_back_on_store = update_.data.stems().empty(),
                                     .setup_for = std::bind_front(&ReplaySetups::For, &setups)};
    if (update_.consent) policy.consent = std::bind_front(update_.consent, units_[unit]);
    return policy;
  }

  absl::Status Export(size_t index, const UnitUnderTest& unit, const ReplaySetups& setups,
                      CommittedTests::Settlement settled, const std::filesystem::path& scratch,
                      const Results& results) {
    const std::string stem = update_.MovesTestData() ? units_[index].stem : OldStemOf(index);
    const bool is_alone =
        is_single_ && settled.set_apart.empty() &&
        update_.data.stems().size() == update_.data.stems().count(OldStemOf(index));
    SuiteContents contents = {results.tests,
                              results.findings,
                              results.report.verdicts,
                              settled.names,
                              settled.requirements,
                              settled.notices,
                              {},
                              is_alone ? "" : stem};
    for (const RetiredTest& test : settled.retired) contents.retired[test.name] = test.reason;
    NewSuites suites;
    std::map<std::string, std::string> code;
    const auto add = [&](const UnitUnderTest& exporter) -> absl::Status {
      SC_ASSIGN_OR_RETURN(Suite suite, exporter.Export(contents, scratch));
      suites.files.merge(suite.files);
      code.merge(suite.code);
      if (suite.part != nullptr) {
        suites.parts[stem].push_back(suite.part);
      } else {
        suites.folders.insert(contents.subfolder);
      }
      return absl::OkStatus();
    };
    SC_RETURN_IF_ERROR(add(unit));
    for (auto& [settings, tests] : settled.set_apart) {
      contents = {.tests = std::move(tests),
                  .names = settled.names,
                  .requirements = settled.requirements,
                  .notices = settled.notices,
                  .subfolder = absl::StrCat(stem, "/other-settings-", suites.folders.size())};
      SC_RETURN_IF_ERROR(add(setups.UnitUnderTestFor(settings)));
    }
    const std::scoped_lock lock(mutex_);
    results_.has_output = true;
    results_.suites.Add(std::move(suites));
    results_.test_data[stem] = std::move(settled.files);
    results_.settled.insert(index);
    if (pass_.settings.reports.documents) results_.code[units_[index].name] = std::move(code);
    std::ranges::move(settled.changed, std::back_inserter(results_.report.changed));
    std::ranges::move(settled.retired, std::back_inserter(results_.report.retired));
    std::ranges::move(settled.removed, std::back_inserter(results_.report.removed));
    return absl::OkStatus();
  }

  // A newly split-off helper has no tests of its own, so its callers' tests count for it.
  bool IsTestedByCallers(size_t index, std::set<size_t>& seen) const {
    const UnitInfo& unit = units_[index];
    const auto is_own = [&](const Label& label) { return IsOwn(label, unit); };
    const std::vector<Label>& labels = results_.report.units[index].labels;
    if (std::ranges::none_of(labels, is_own)) {
      return std::ranges::any_of(unit.callers, [&](size_t caller) {
        return results_.settled.contains(caller) ||
               (seen.insert(caller).second && IsTestedByCallers(caller, seen));
      });
    }
    return std::ranges::any_of(results_.report.units, [&](const UnitReport& other) {
      return std::ranges::any_of(other.tests, [&](const Test& test) {
        return std::ranges::any_of(test.labels,
                                   [&](uint32_t id) { return is_own(other.labels[id - 1]); });
      });
    });
  }

  void FailUntested() {
    for (const size_t index : untested_) {
      if (std::set<size_t> seen; IsTestedByCallers(index, seen)) continue;
      results_.report.units[index].failure = std::string("it") + kHasNoTests;
    }
  }

  const SuiteUpdate& update_;
  const Pass& pass_;
  const std::vector<UnitInfo>& units_;
  const bool is_single_;

  std::mutex mutex_;  // Guards all below while units run.
  UpdatedSuites results_;
  std::set<size_t> untested_;
};

}  // namespace

absl::StatusOr<UpdatedSuites> UpdateSuites(const SuiteUpdate& update) {
  const Pass& pass = update.pass;
  Settings settings = pass.settings;
  Observer observer = pass.observer;
  std::set<std::string> warnings;
  observer.on_log = [&](Level level, const std::string& text) {
    const bool is_repeat = level == Level::kWarning && !warnings.insert(text).second;
    pass.observer.on_log(is_repeat ? Level::kInfo : level, text);
  };
  const SuiteUpdate round = {{pass.project, settings, pass.plan, pass.provers, pass.units, observer,
                              pass.folder, pass.cancel},
                             update.purpose,
                             update.consent,
                             update.data,
                             update.moves};
  while (true) {
    const std::set<std::string> refuted = pass.provers.Refuted();
    SC_ASSIGN_OR_RETURN(UpdatedSuites results, SuiteUpdater(round).Run());
    if (pass.provers.Refuted() == refuted || results.report.cancelled) return results;
    // Units that have ended may rest on the refuted analyzer, and their search must resume.
    settings.run.clean_start = false;
  }
}

absl::Status AddOtherSuites(const SuiteUpdate& update, const ProjectReader& read_project,
                            const SuiteFolder& suites, UpdatedSuites& results) {
  const Pass& pass = update.pass;
  // Any suite may call a function that has been renamed.
  const bool may_have_renames = !update.moves.renames.empty() || !update.data.orphans().empty();
  const bool is_partial =
      !pass.settings.project.selection.empty() || !pass.settings.project.chosen_files.empty();
  if (!is_partial || results.suites.folders.contains("")) return absl::OkStatus();
  std::set<std::string> folders;
  for (const auto& [stem, parts] : results.suites.parts) folders.insert(FolderOfStem(stem));
  for (const std::string& stem : update.data.stems()) {
    if (!results.suites.Has(stem) && (may_have_renames || !suites.HasUsable(stem)))
      folders.insert(FolderOfStem(stem));
  }
  const auto is_wanted = [&](const std::string& stem) {
    return !results.suites.Has(stem) && folders.contains(FolderOfStem(stem));
  };
  if (std::ranges::none_of(update.data.stems(), is_wanted)) return absl::OkStatus();
  Settings whole = pass.settings;
  whole.project.selection = {};
  whole.project.chosen_files = {};
  // These are about the one function that the run is for.
  if (!std::exchange(whole.project.entrypoint, "").empty()) {
    whole.project.assume.clear();
    whole.fixtures.oracle.clear();
  }
  whole.run.clean_start = false;
  whole.run.total_time = 0;
  whole.reports.documents = false;
  whole.tries_mutants = false;
  const absl::StatusOr<std::unique_ptr<Project>> project = read_project(whole);
  if (!project.ok()) return absl::OkStatus();
  SC_ASSIGN_OR_RETURN(Moves moves,
                      FindMoves(**project, whole, update.data, pass.folder, pass.cancel));
  moves.renames.insert(update.moves.renames.begin(), update.moves.renames.end());
  std::vector<size_t> units = (*project)->callees_first();
  std::erase_if(units, [&](size_t unit) {
    const std::string& stem = (*project)->units()[unit].stem;
    return !moves.old_stems.contains(unit) &&
           !(update.data.stems().contains(stem) && is_wanted(stem));
  });
  const Observer quiet = {
      .on_log = [&](Level, const std::string& text) { pass.observer.on_log(Level::kInfo, text); }};
  absl::StatusOr<UpdatedSuites> others = UpdateSuites(
      {{**project, whole, pass.plan, pass.provers, units, quiet, pass.folder, pass.cancel},
       Purpose::kRefresh,
       nullptr,
       update.data,
       moves});
  // This is no error here: `make` fails later on a suite that is still missing.
  if (!others.ok()) return absl::OkStatus();
  results.suites.Add(std::move(others->suites));
  return absl::OkStatus();
}

}  // namespace seacoral
