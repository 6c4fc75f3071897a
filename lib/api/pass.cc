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
#include "lib/campaign/announcer.h"
#include "lib/support/files.h"
#include "lib/support/parallel.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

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

std::vector<size_t> OrderOfShard(const Pass& pass) {
  std::vector<size_t> order = pass.project.callees_first();
  std::erase_if(order, [&](size_t unit) { return !IsInShard(unit, pass.settings); });
  return order;
}

class Runner {
 public:
  explicit Runner(const Pass& pass)
      : pass_(pass),
        units_(pass.project.units()),
        is_single_(units_.front().folder.empty()),
        order_(OrderOfShard(pass)),
        slots_(std::clamp<size_t>(order_.size(), 1, pass.settings.run.jobs)),
        waiting_(order_.size()) {
    results_.report.units.resize(units_.size());
  }

  absl::StatusOr<PassResults> Run() && {
    for (size_t i = 0; i < units_.size(); ++i) {
      if (!IsInShard(i, pass_.settings)) results_.kept_folders.push_back(units_[i].folder);
    }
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
      std::ranges::sort(results_.folders);
      results_.files.merge(pass_.project.Index(results_.folders));
    }
    const auto order = [](const auto& test) { return std::tie(test.entrypoint, test.name); };
    std::ranges::sort(results_.report.changed, {}, order);
    std::ranges::sort(results_.report.retired, {}, order);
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
    Keeper keeper(job, *notation, unit.stem, PolicyFor(unit, is_skipped));
    std::vector<std::string> warnings;
    SC_ASSIGN_OR_RETURN(const std::vector<pb::Test> given,
                        (*subject)->GivenTests(scratch, pass_.cancel, warnings));
    for (const std::string& text : warnings) observer.on_log(Level::kWarning, text);
    SC_ASSIGN_OR_RETURN(const bool awaits_replay, keeper.Load(given));
    auto* task = pass_.purpose == Purpose::kSearch ? Search : Rejudge;
    if (is_skipped || (pass_.purpose == Purpose::kExport && !awaits_replay)) task = Recall;
    absl::StatusOr<Results> results = task(job);
    if (is_cancelled && !results.ok()) return absl::CancelledError("the run was cancelled");
    if (is_skipped && !results.ok()) {
      return absl::DeadlineExceededError("no time was left for it; raise run.total-time");
    }
    SC_RETURN_IF_ERROR(results.status());
    if (results->provisional && !is_single_) return absl::CancelledError("the run was cancelled");
    if (!results->provisional)
      SC_RETURN_IF_ERROR(Export(unit, **subject, keeper, scratch, *results));
    Collect(index, *std::move(results));
    return absl::OkStatus();
  }

  Keeper::Policy PolicyFor(const UnitInfo& unit, bool is_skipped) const {
    Keeper::Policy policy = {.purpose = is_skipped ? Purpose::kExport : pass_.purpose};
    if (pass_.accepts)
      policy.accepts = [&](const std::string& test) { return pass_.accepts(unit, test); };
    return policy;
  }

  absl::Status Export(const UnitInfo& unit, const Subject& subject, Keeper& keeper,
                      const fs::path& scratch, Results& results) {
    SC_ASSIGN_OR_RETURN(Keeper::Settlement settled, keeper.Settle(results));
    SC_ASSIGN_OR_RETURN(Suite suite, subject.Export({results.tests, results.findings,
                                                     results.report.verdicts, settled.names},
                                                    scratch));
    const std::scoped_lock lock(mutex_);
    results_.has_output = true;
    results_.files.merge(suite.files);
    results_.test_data.merge(settled.files);
    results_.folders.push_back(unit.folder);
    if (pass_.settings.reports.documents) results_.code[unit.name] = std::move(suite.code);
    std::ranges::move(settled.changed, std::back_inserter(results_.report.changed));
    std::ranges::move(settled.retired, std::back_inserter(results_.report.retired));
    return absl::OkStatus();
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
      results_.kept_folders.push_back(unit.folder);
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
};

}  // namespace

absl::StatusOr<PassResults> RunPass(const Pass& pass) {
  Settings settings = pass.settings;
  Observer observer = pass.observer;
  std::set<std::string> warnings;
  observer.on_log = [&](Level level, const std::string& text) {
    const bool is_repeat = level == Level::kWarning && !warnings.insert(text).second;
    pass.observer.on_log(is_repeat ? Level::kInfo : level, text);
  };
  const Pass round = {pass.project, settings, pass.plan,   pass.provers, pass.purpose,
                      pass.accepts, observer, pass.folder, pass.cancel};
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
  if (!unit.folder.empty() && own.run.time_is_default) own.run.time = kSecondsAmongMany;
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
