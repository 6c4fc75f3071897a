#include "lib/api/pass.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "lib/api/courier.h"
#include "lib/api/totals.h"
#include "lib/api/unit_benches.h"
#include "lib/campaign/announcer.h"
#include "lib/support/files.h"
#include "lib/support/parallel.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr char kHasNoTests[] = " has no tests; generate tests first";
constexpr double kSecondsAmongMany = 5;
// Units share their compiled files. The first to need a large one must not spend its time on that.
constexpr double kSetUpSeconds = 120;

// Half of the machine's memory, within reason.
uint32_t AnalyzerMemoryMb(size_t searches) {
  const int64_t machine = (sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)) >> 20;
  return std::clamp<int64_t>(machine / 2 / static_cast<int64_t>(searches), 1024, 4096);
}

// Changes with whatever, time aside, could make another search of the same unit find more.
std::string SearchKey(const Settings& settings, const Plan& plan, const Provers& provers) {
  std::string text =
      absl::StrCat(Version(), " ", settings.run.strategy, " ", plan.root.ToString(), " ",
                   settings.run.total_time, " ", settings.run.seed, " ", settings.rte.time, " ",
                   absl::StrJoin(settings.project.selection, ","), provers.Key());
  for (const auto& [plugin, options] : settings.plugin_options) {
    absl::StrAppend(&text, "\n", plugin, absl::StrJoin(options, " ", absl::PairFormatter("=")));
  }
  return Digest(text);
}

bool IsInShard(size_t unit, const Settings& settings) {
  return unit % settings.run.shards == settings.run.shard;
}

class Runner {
 public:
  explicit Runner(const Pass& pass)
      : pass_(pass),
        units_(pass.project.units()),
        is_single_(units_.front().is_only),
        order_(pass.units),
        slots_(std::clamp<size_t>(order_.size(), 1, pass.settings.run.jobs)),
        waiting_(order_.size()) {
    results_.report.units.resize(units_.size());
  }

  absl::StatusOr<PassResults> Run() && {
    if (order_.empty()) {
      results_.has_output = true;
    } else if (is_single_) {
      SC_RETURN_IF_ERROR(Work(0));
    } else {
      const auto take = [&](size_t i) { Conclude(order_[i], Work(order_[i])); };
      courier_.ServeDuring([&] { ForEachInParallel(order_.size(), slots_, take); },
                           [&] { eventfd_write(pass_.cancel, 1); });
      SC_RETURN_IF_ERROR(damage_);
      if (failures_ == order_.size() && !results_.report.cancelled) return first_failure_;
      FailUntested();
    }
    const auto order = [](const auto& test) { return std::tie(test.entrypoint, test.name); };
    std::ranges::sort(results_.report.changed, {}, order);
    std::ranges::sort(results_.report.retired, {}, order);
    std::ranges::sort(results_.report.removed, {}, order);
    return std::move(results_);
  }

 private:
  void Log(Level level, const std::string& text) {
    courier_.Deliver([&] { pass_.observer.on_log(level, text); });
  }

  template <typename... Arguments>
  std::function<void(Arguments...)> Relayed(const std::function<void(Arguments...)>& callback) {
    if (!callback) return nullptr;
    return [&](Arguments... arguments) { courier_.Deliver([&] { callback(arguments...); }); };
  }

  Observer ObserverFor(const UnitInfo& unit) {
    const Observer& host = pass_.observer;
    if (is_single_) return host;
    return {.on_log =
                [&](Level level, const std::string& text) {
                  // The report has each analyzer's failure, and a thousand of them are only noise.
                  const bool is_news = level <= Level::kWarning && IsFirstTime(text);
                  Log(is_news ? level : std::max(level, Level::kInfo), unit.name + ": " + text);
                },
            .on_progress = Relayed(host.on_progress),
            .on_test = Relayed(host.on_test),
            .on_finding = Relayed(host.on_finding),
            .on_verdict = Relayed(host.on_verdict)};
  }

  bool IsFirstTime(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    return said_.insert(text).second;
  }

  // An equal share of what is left of run.total-time.
  double TakeShare() {
    const std::scoped_lock lock(mutex_);
    const size_t rounds = (waiting_-- + slots_ - 1) / slots_;
    const double total = pass_.settings.run.total_time;
    if (total <= 0) return HUGE_VAL;
    return (total - absl::ToDoubleSeconds(absl::Now() - start_)) / static_cast<double>(rounds);
  }

  Job::Quota QuotaFor(const Settings& settings, double share) const {
    Job::Quota quota = {.seconds = std::min(settings.run.time, share),
                        .key = SearchKey(settings, pass_.plan, pass_.provers)};
    quota.cores = std::max<size_t>(1, pass_.settings.run.jobs / slots_);
    if (is_single_) return quota;
    const double total = pass_.settings.run.total_time;
    const double left = total - absl::ToDoubleSeconds(absl::Now() - start_) - quota.seconds;
    quota.set_up = total > 0 ? std::clamp(left / 2, 0.0, kSetUpSeconds) : kSetUpSeconds;
    return quota;
  }

  // The labels of other functions that need no work here, each once, as their units end.
  std::function<Job::Excuses()> ExcusesFor(const UnitInfo& unit, const UnitReport& blank) {
    std::map<uint32_t, SourceLabel> others;
    const std::vector<SourceLabel> keys = SourceLabels(blank.labels);
    for (size_t i = 0; i < keys.size() && !is_single_; ++i) {
      if (!IsOwn(blank.labels[i], unit)) others.emplace(blank.labels[i].id, keys[i]);
    }
    return [this, others, known = size_t{0}]() mutable {
      Job::Excuses excuses;
      const std::scoped_lock lock(mutex_);
      if (std::exchange(known, decided_.size()) == decided_.size()) return excuses;
      std::erase_if(others, [&](const auto& other) {
        const auto found = decided_.find(other.second);
        return found != decided_.end() && excuses.emplace(other.first, found->second).second;
      });
      return excuses;
    };
  }

  absl::Status Work(size_t index) {
    const UnitInfo& unit = units_[index];
    const Settings settings = SettingsFor(pass_.settings, unit);
    const double share = TakeShare();
    const bool is_cancelled = WaitReadable({pass_.cancel}, absl::ZeroDuration()).has_value();
    const absl::StatusOr<std::unique_ptr<Subject>> subject = pass_.project.Make(index, settings);
    UnitReport& report = results_.report.units[index] = BlankReport(unit, subject);
    SC_RETURN_IF_ERROR(subject.status());

    const fs::path scratch = pass_.folder.scratch() / absl::StrCat(index + 1);
    const WorkFolder::Use use(pass_.folder, scratch);
    SC_RETURN_IF_ERROR(MakeDirectories(scratch / "replay"));
    const std::unique_ptr<Judge> judge =
        (*subject)->MakeJudge(pass_.folder.cache(), scratch / "replay", pass_.cancel);
    const Observer observer = ObserverFor(unit);
    for (const std::string& text : (*subject)->late_warnings())
      observer.on_log(Level::kWarning, text);
    Job job = {.unit = (*subject)->unit(),
               .settings = settings,
               .plan = pass_.plan,
               .provers = pass_.provers,
               .judge = *judge,
               .archive = pass_.folder.store(),
               .observer = observer,
               .cache = pass_.folder.cache(),
               .scratch = scratch,
               .cancel = pass_.cancel,
               .memory_mb = AnalyzerMemoryMb(slots_),
               .quota = QuotaFor(settings, share),
               .take_excuses = ExcusesFor(unit, report)};
    const bool is_skipped = !is_single_ && (is_cancelled || share <= 0);
    const std::unique_ptr<Notation> notation = (*subject)->MakeNotation();
    UnitBenches benches(pass_.project, index, settings, pass_.folder.cache(), scratch,
                        pass_.cancel);
    Keeper keeper(job, *notation, PolicyFor(index, is_skipped, benches));
    std::vector<std::string> warnings;
    SC_ASSIGN_OR_RETURN(const std::vector<pb::Test> given,
                        (*subject)->GivenTests(scratch, pass_.cancel, warnings));
    for (const std::string& text : warnings) observer.on_log(Level::kWarning, text);
    SC_ASSIGN_OR_RETURN(const bool awaits_replay, keeper.Load(given));
    const bool is_untested = pass_.purpose == Purpose::kReplay && !keeper.has_text() &&
                             given.empty() && !pass_.data.stems().empty();
    if (is_untested && is_single_) return absl::NotFoundError(Quoted(unit.name) + kHasNoTests);
    auto* task = pass_.purpose == Purpose::kSearch ? Search : Rejudge;
    if (is_skipped || (pass_.purpose == Purpose::kExport && !awaits_replay)) task = Recall;
    absl::StatusOr<Results> results = task(job);
    if (is_cancelled && !results.ok()) return absl::CancelledError("the run was cancelled");
    const bool has_nothing = !results.ok() || (!keeper.has_text() && results->report.tests.empty());
    if (is_skipped && has_nothing) {
      return absl::DeadlineExceededError("no time was left for it; raise run.total-time");
    }
    SC_RETURN_IF_ERROR(results.status());
    if (results->provisional && !is_single_) return absl::CancelledError("the run was cancelled");
    if (is_untested) {
      const std::scoped_lock lock(mutex_);
      untested_.insert(index);
    } else if (!results->provisional) {
      SC_ASSIGN_OR_RETURN(Keeper::Settlement settled, keeper.Settle(*results));
      SC_RETURN_IF_ERROR(Export(index, **subject, benches, std::move(settled), scratch, *results));
    }
    Collect(index, *std::move(results));
    return absl::OkStatus();
  }

  // Where its test data lies now.
  const std::string& OldStemOf(size_t unit) const {
    const auto moved = pass_.moves.old_stems.find(unit);
    return moved != pass_.moves.old_stems.end() ? moved->second : units_[unit].stem;
  }

  Keeper::Policy PolicyFor(size_t unit, bool is_skipped, UnitBenches& benches) const {
    Keeper::Policy policy = {.purpose = is_skipped ? Purpose::kExport : pass_.purpose,
                             .stem = OldStemOf(unit),
                             .renames = pass_.moves.renames,
                             .tested_elsewhere = pass_.data.functions_not_given(),
                             .falls_back_on_store = pass_.data.stems().empty(),
                             .bench_for = std::bind_front(&UnitBenches::For, &benches)};
    if (pass_.consent) policy.consent = std::bind_front(pass_.consent, units_[unit]);
    return policy;
  }

  absl::Status Export(size_t index, const Subject& subject, const UnitBenches& benches,
                      Keeper::Settlement settled, const fs::path& scratch, const Results& results) {
    const std::string stem = MovesTestData(pass_) ? units_[index].stem : OldStemOf(index);
    const bool is_alone = is_single_ && settled.set_apart.empty() &&
                          pass_.data.stems().size() == pass_.data.stems().count(OldStemOf(index));
    SuiteContents contents = {results.tests,       results.findings,     results.report.verdicts,
                              settled.names,       settled.requirements, {},
                              is_alone ? "" : stem};
    for (const RetiredTest& test : settled.retired) contents.retired[test.name] = test.reason;
    std::set<std::string> folders = {contents.subfolder};
    SC_ASSIGN_OR_RETURN(Suite suite, subject.Export(contents, scratch));
    for (auto& [settings, tests] : settled.set_apart) {
      contents = {.tests = std::move(tests),
                  .names = settled.names,
                  .requirements = settled.requirements,
                  .subfolder = absl::StrCat(stem, "/other-settings-", folders.size())};
      folders.insert(contents.subfolder);
      SC_ASSIGN_OR_RETURN(Suite more, benches.SubjectFor(settings).Export(contents, scratch));
      suite.files.merge(more.files);
      suite.code.merge(more.code);
    }
    const std::scoped_lock lock(mutex_);
    results_.has_output = true;
    results_.files.merge(suite.files);
    results_.test_data[stem] = std::move(settled.files);
    results_.folders.merge(folders);
    results_.settled.insert(index);
    if (pass_.settings.reports.documents) results_.code[units_[index].name] = std::move(suite.code);
    std::ranges::move(settled.changed, std::back_inserter(results_.report.changed));
    std::ranges::move(settled.retired, std::back_inserter(results_.report.retired));
    std::ranges::move(settled.removed, std::back_inserter(results_.report.removed));
    return absl::OkStatus();
  }

  // A helper that has been split off has no tests of its own, and those of its callers do for it.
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

  void Collect(size_t index, Results results) {
    const UnitInfo& unit = units_[index];
    results.report.features = std::move(results_.report.units[index].features);
    results.report.inferences = std::move(results_.report.units[index].inferences);
    UnitReport& report = results_.report.units[index] = std::move(results.report);
    report.file = unit.file;
    report.line = unit.line;
    const std::vector<SourceLabel> keys = SourceLabels(report.labels);

    const std::scoped_lock lock(mutex_);
    results_.report.cancelled |= results.cancelled;
    for (size_t i = 0; i < keys.size(); ++i) {
      if (report.verdicts[i].kind == Verdict::Kind::kCovered) {
        decided_.emplace(keys[i], "left to the tests of " + Quoted(unit.name) + ", which cover it");
      } else if (report.verdicts[i].kind == Verdict::Kind::kUncoverable &&
                 IsOwn(report.labels[i], unit)) {
        decided_.emplace(keys[i], "left to " + Quoted(unit.name) + ", where it is uncoverable");
      }
    }
  }

  void Conclude(size_t index, const absl::Status& status) {
    const UnitInfo& unit = units_[index];
    UnitReport& report = results_.report.units[index];
    if (!status.ok()) {
      report.failure = std::string(status.message());
      for (Verdict& verdict : report.verdicts) verdict.reason = "its unit has no results";
      Log(Level::kInfo, absl::StrCat(unit.name, " has no results: ", report.failure));
      const std::scoped_lock lock(mutex_);
      results_.report.cancelled |= absl::IsCancelled(status);
      first_failure_.Update(status);
      if (absl::IsDataLoss(status)) damage_.Update(status);
      ++failures_;
    }
    if (pass_.observer.on_unit) courier_.Deliver([&] { pass_.observer.on_unit(report); });
  }

  const Pass& pass_;
  const std::vector<UnitInfo>& units_;
  const bool is_single_;
  const std::vector<size_t> order_;
  const size_t slots_;
  const absl::Time start_ = absl::Now();
  Courier courier_;

  std::mutex mutex_;  // For all below, but for the report of a unit while that is worked on.
  PassResults results_;
  size_t waiting_;
  size_t failures_ = 0;
  absl::Status first_failure_;
  absl::Status damage_;  // A malformed file of ours stops the run, so that nothing replaces it.
  std::map<SourceLabel, std::string> decided_;
  std::set<std::string> said_;
  std::set<size_t> untested_;
};

}  // namespace

std::vector<size_t> UnitsOfShard(const Project& project, const Settings& settings) {
  std::vector<size_t> order = project.callees_first();
  std::erase_if(order, [&](size_t unit) { return !IsInShard(unit, settings); });
  return order;
}

absl::StatusOr<PassResults> RunPass(const Pass& pass) {
  Settings settings = pass.settings;
  Observer observer = pass.observer;
  std::set<std::string> warnings;
  observer.on_log = [&](Level level, const std::string& text) {
    const bool is_repeat = level == Level::kWarning && !warnings.insert(text).second;
    pass.observer.on_log(is_repeat ? Level::kInfo : level, text);
  };
  const Pass round = {pass.project, settings,     pass.plan,   pass.provers,
                      pass.purpose, pass.consent, pass.data,   pass.moves,
                      pass.units,   observer,     pass.folder, pass.cancel};
  while (true) {
    const std::set<std::string> refuted = pass.provers.Refuted();
    SC_ASSIGN_OR_RETURN(PassResults results, Runner(round).Run());
    if (pass.provers.Refuted() == refuted || results.report.cancelled) return results;
    // Units that have ended may rest on the refuted analyzer, and their search must resume.
    settings.run.clean_start = false;
  }
}

Settings SettingsFor(const Settings& settings, const UnitInfo& unit) {
  Settings own = settings;
  own.overrides.clear();
  if (!unit.is_only && own.run.time_is_default) own.run.time = kSecondsAmongMany;
  for (const Settings::Override& change : settings.overrides) {
    if (MatchesFunction(change.pattern, unit.file, unit.function)) change.apply(own);
  }
  return own;
}

UnitReport BlankReport(const UnitInfo& unit,
                       const absl::StatusOr<std::unique_ptr<Subject>>& subject) {
  UnitReport report = {.entrypoint = unit.name, .file = unit.file, .line = unit.line};
  report.failure = std::string(subject.status().message());
  if (!subject.ok()) return report;
  for (const pb::Label& label : (*subject)->unit().labels()) {
    if (!label.is_goal()) report.labels.push_back(ToLabel(label));
  }
  report.verdicts.resize(report.labels.size());
  report.features.assign((*subject)->unit().features().begin(),
                         (*subject)->unit().features().end());
  for (const pb::Inference& inference : (*subject)->unit().inferences()) {
    report.inferences.push_back({inference.text(), inference.key(), inference.value()});
  }
  return report;
}

void Complete(const Project& project, const Settings& settings, SourceIndex& sources,
              Report& report) {
  for (size_t i = 0; i < report.units.size(); ++i) {
    if (!IsInShard(i, settings)) report.units[i] = {};
  }
  sources.Fingerprint(report);
  report.totals = CountOnce(project.units(), report.units);
  std::erase_if(report.units, [](const UnitReport& unit) { return unit.entrypoint.empty(); });
  for (const Project::Unread& unread : project.unread()) {
    report.units.push_back({.file = unread.file, .failure = unread.reason});
  }
}

}  // namespace seacoral
