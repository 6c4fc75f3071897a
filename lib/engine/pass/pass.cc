#include "lib/engine/pass/pass.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "lib/engine/campaign/event_reporter.h"
#include "lib/engine/language/project.h"
#include "lib/engine/pass/callback_queue.h"
#include "lib/engine/pass/mutant_tally.h"
#include "lib/engine/pass/seed_pool.h"
#include "lib/engine/pass/spare_time.h"
#include "lib/support/files.h"
#include "lib/support/parallel.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr double kSecondsAmongMany = 5;
// Extra time for building, so that the first unit to need a large shared file does not spend its
// search time on compiling it.
constexpr double kSetUpSeconds = 120;
// As shares of run.time: the most spare time that a unit gets, and the least for a second search.
constexpr double kMostSpare = 0.6;
constexpr double kLeastForSecondRound = 0.4;
// Of an equal share of run.total-time, what each waiting unit keeps while another's search goes on.
constexpr double kShareKept = 0.5;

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
                   absl::StrJoin(settings.project.selection, ","),
                   settings.tries_mutants ? " mutants " : "", provers.Key());
  for (const auto& [plugin, options] : settings.plugin_options) {
    absl::StrAppend(&text, "\n", plugin, absl::StrJoin(options, " ", absl::PairFormatter("=")));
  }
  return Digest(text);
}

// Of a unit that waits for a second.
struct FirstSearch {
  std::vector<AnalyzerRun> analyzers;
  bool has_test = false;
};

class PassRunner {
 public:
  PassRunner(const Pass& pass, const UnitWork& work)
      : pass_(pass),
        work_(work),
        units_(pass.project.units()),
        is_single_(units_.front().is_only),
        slots_(std::clamp<size_t>(pass.units.size(), 1, pass.settings.run.jobs)),
        waiting_(pass.units.size()) {
    report_.units.resize(units_.size());
  }

  absl::StatusOr<Report> Run() && {
    if (pass_.units.empty()) return std::move(report_);
    if (is_single_) {
      SC_RETURN_IF_ERROR(Work(0));
      if (!StartSecondRound().empty()) SC_RETURN_IF_ERROR(Work(0));
    } else {
      const auto work_on_all = [&] {
        WorkOn(pass_.units);
        WorkOn(StartSecondRound());
      };
      callbacks_.ServeDuring(work_on_all, [&] { eventfd_write(pass_.cancel, 1); });
      SC_RETURN_IF_ERROR(damage_);
      if (failures_ == pass_.units.size() && !report_.cancelled) return first_failure_;
    }
    report_.mutation = mutants_.Score();
    return std::move(report_);
  }

 private:
  void WorkOn(const std::vector<size_t>& units) {
    ForEachInParallel(units.size(), slots_, [&](size_t i) {
      const absl::Status status = Work(units[i]);
      if (is_second_round_ || !IsPutOff(units[i])) Conclude(units[i], status);
    });
  }

  bool IsPutOff(size_t index) {
    const std::scoped_lock lock(mutex_);
    return put_off_.contains(index);
  }

  // A unit whose search has left labels open waits until the others' tests can seed it.
  bool PutsOff(size_t index, const Replayer& replayer, const Results& results) {
    const auto is_user = [](const AnalyzerRun& run) { return run.analyzer == kTestRunner; };
    if (!seeds_.Add(index, replayer, results) || results.cancelled ||
        std::ranges::all_of(results.report.analyzers, is_user)) {
      return false;
    }
    const std::scoped_lock lock(mutex_);
    put_off_[index] = {results.report.analyzers, !results.tests.empty()};
    return true;
  }

  std::vector<size_t> StartSecondRound() {
    std::vector<size_t> units = pass_.units;
    std::erase_if(units, [&](size_t index) { return !put_off_.contains(index); });
    is_second_round_ = true;
    waiting_ = units.size();
    return units;
  }

  // Each analyzer is listed once, with the time of both searches.
  static void AddFirstRuns(std::vector<AnalyzerRun> first, UnitReport& report) {
    for (const AnalyzerRun& run : report.analyzers) {
      const auto same = std::ranges::find(first, run.analyzer, &AnalyzerRun::analyzer);
      if (same == first.end()) {
        first.push_back(run);
      } else {
        same->seconds += run.seconds;
        if (!same->failure.empty() || run.analyzer == kTestRunner) continue;
        same->failure = run.failure;
        same->ending = run.ending;
      }
    }
    report.analyzers = std::move(first);
  }

  void Log(Level level, const std::string& text) {
    callbacks_.Deliver([&] { pass_.observer.on_log(level, text); });
  }

  template <typename... Arguments>
  std::function<void(Arguments...)> Relayed(const std::function<void(Arguments...)>& callback) {
    if (!callback) return nullptr;
    return [&](Arguments... arguments) { callbacks_.Deliver([&] { callback(arguments...); }); };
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

  // From what earlier units have left; or from run.total-time, up to a run.time that the user set.
  std::function<double(double)> MoreTimeFor(const Settings& settings, double share) {
    const double total = pass_.settings.run.total_time;
    if (is_single_) return nullptr;
    if (total <= 0) return [this](double wanted) { return spare_.Take(wanted, wanted); };
    const double most = settings.run.time_is_default ? HUGE_VAL : settings.run.time - share;
    return [this, total, most = most](double wanted) mutable {
      const std::scoped_lock lock(mutex_);
      const double kept = kShareKept * total * static_cast<double>(waiting_) /
                          static_cast<double>(pass_.units.size());
      const double free = total - absl::ToDoubleSeconds(absl::Now() - start_) - kept;
      // The second half is for the work after the search.
      if (wanted > most || 2 * wanted > free) return 0.0;
      most -= wanted;
      return wanted;
    };
  }

  Job::Quota QuotaFor(const Settings& settings, double share) const {
    Job::Quota quota = {.seconds = std::min(settings.run.time, share),
                        .key = SearchKey(settings, pass_.plan, pass_.provers)};
    quota.cores = std::max<size_t>(1, pass_.settings.run.jobs / slots_);
    const double total = pass_.settings.run.total_time;
    quota.has_free_builds = is_single_ && total <= 0;
    if (is_single_) return quota;
    const double left = total - absl::ToDoubleSeconds(absl::Now() - start_) - quota.seconds;
    quota.set_up = total > 0 ? std::clamp(left / 2, 0.0, kSetUpSeconds) : kSetUpSeconds;
    return quota;
  }

  // A callee's label needs no work here once another unit has decided it.
  std::function<Job::DecidedElsewhere()> DecidedElsewhereFor(const UnitInfo& unit,
                                                             const UnitReport& blank) {
    std::map<uint32_t, SourceLabel> others;
    const std::vector<SourceLabel> keys = SourceLabels(blank.labels);
    for (size_t i = 0; i < keys.size() && !is_single_; ++i) {
      if (!IsOwn(blank.labels[i], unit)) others.emplace(blank.labels[i].id, keys[i]);
    }
    return [this, others, known = size_t{0}]() mutable {
      Job::DecidedElsewhere decided;
      const std::scoped_lock lock(mutex_);
      if (std::exchange(known, decided_.size()) == decided_.size()) return decided;
      std::erase_if(others, [&](const auto& other) {
        const auto found = decided_.find(other.second);
        return found != decided_.end() && decided.emplace(other.first, found->second).second;
      });
      return decided;
    };
  }

  absl::Status Work(size_t index) {
    const UnitInfo& unit = units_[index];
    const Settings settings = SettingsFor(pass_.settings, unit);
    const double share = TakeShare();
    const bool is_cancelled = WaitReadable({pass_.cancel}, absl::ZeroDuration()).has_value();
    const absl::StatusOr<std::unique_ptr<UnitUnderTest>> made = pass_.project.Make(index, settings);
    UnitReport& report = report_.units[index] = BlankReport(unit, made);
    SC_RETURN_IF_ERROR(made.status());

    const fs::path scratch = pass_.folder.scratch() / absl::StrCat(index + 1);
    const WorkFolder::Use use(pass_.folder, scratch);
    SC_RETURN_IF_ERROR(MakeDirectories(scratch / "replay"));
    const std::unique_ptr<Replayer> replayer =
        (*made)->MakeReplayer(pass_.folder.cache(), scratch / "replay", pass_.cancel);
    const Observer observer = ObserverFor(unit);
    for (const std::string& text : (*made)->late_warnings())
      observer.on_log(is_second_round_ ? Level::kInfo : Level::kWarning, text);
    std::unique_ptr<UnitUnderTest> mutants;
    std::unique_ptr<MutantJudge> judge;
    std::optional<Job::Mutation> mutation;
    if (settings.tries_mutants) {
      SC_ASSIGN_OR_RETURN(mutants, pass_.project.MakeMutants(index, settings));
    }
    if (mutants != nullptr) {
      judge = mutants->MakeMutantJudge(pass_.folder.cache(), scratch / "mutants", pass_.cancel);
      mutation.emplace(mutants_.Enter(unit, mutants->unit(), *judge));
    }
    Job job = {.unit = (*made)->unit(),
               .settings = settings,
               .plan = pass_.plan,
               .provers = pass_.provers,
               .replayer = *replayer,
               .store = pass_.folder.store(),
               .observer = observer,
               .cache = pass_.folder.cache(),
               .scratch = scratch,
               .cancel = pass_.cancel,
               .memory_mb = AnalyzerMemoryMb(slots_),
               .quota = QuotaFor(settings, share),
               .take_decided_elsewhere = DecidedElsewhereFor(unit, report),
               .suspects = [this, index] { return SuspectsOf(index); },
               .take_more_time = MoreTimeFor(settings, share),
               .track_record = is_single_ ? nullptr : &track_record_,
               .mutation = mutation.has_value() ? &*mutation : nullptr};
    UnitTask task = {.index = index, .unit = **made, .job = job, .is_second = is_second_round_};
    const double least = is_second_round_ ? kLeastForSecondRound * settings.run.time : 0;
    // What is left of run.total-time is in the shares already.
    const double taken =
        std::isinf(share) ? spare_.Take(least, least + (kMostSpare * settings.run.time)) : least;
    job.quota.spare = std::max(taken - least, 0.0);
    if (is_second_round_) {
      if (!is_cancelled && share > 0 && (taken > 0 || !put_off_.at(index).has_test))
        job.late_seeds = seeds_.SeedsFor(index, job);
    } else {
      if (is_single_) {
        job.seeds_for = [&](const Results& results) {
          return seeds_.Add(index, *replayer, results) ? seeds_.SeedsFor(index, job)
                                                       : std::vector<std::string>();
        };
      }
      task.is_cancelled = is_cancelled;
      task.is_skipped = !is_single_ && (is_cancelled || share <= 0);
      task.is_put_off = [&](const Results& results) { return PutsOff(index, *replayer, results); };
    }
    SC_ASSIGN_OR_RETURN(Results results, work_(task));
    spare_.Give(taken + (is_second_round_ ? 0 : settings.run.time) - results.seconds_used);
    if (is_second_round_) AddFirstRuns(put_off_.at(index).analyzers, results.report);
    if (mutants != nullptr) mutants_.Record(mutants->unit(), results.mutants);
    Collect(index, std::move(results));
    return absl::OkStatus();
  }

  std::vector<pb::Finding> SuspectsOf(size_t index) {
    const std::scoped_lock lock(mutex_);
    std::vector<pb::Finding> suspects;
    for (const auto& [key, finding] : suspects_[index]) {
      if (!defects_.contains(key)) suspects.push_back(finding);
    }
    return suspects;
  }

  // A fault that is no defect in this unit becomes a goal for its callers, and then for theirs.
  void HandOnSuspects(size_t index, const std::vector<pb::Finding>& findings) {
    const std::scoped_lock lock(mutex_);
    std::map<std::string, pb::Finding> open = std::move(suspects_[index]);
    for (pb::Finding finding : findings) {
      finding.clear_test();
      if (finding.grade() == pb::DEFECT) defects_.insert(FindingKey(finding));
      if (finding.is_suspect()) open.emplace(FindingKey(finding), finding);
    }
    for (const size_t caller : units_[index].callers)
      suspects_[caller].insert(open.begin(), open.end());
  }

  void Collect(size_t index, Results results) {
    const UnitInfo& unit = units_[index];
    HandOnSuspects(index, results.findings);
    results.report.features = std::move(report_.units[index].features);
    results.report.inferences = std::move(report_.units[index].inferences);
    UnitReport& report = report_.units[index] = std::move(results.report);
    report.file = unit.file;
    report.line = unit.line;
    const std::vector<SourceLabel> keys = SourceLabels(report.labels);

    const std::scoped_lock lock(mutex_);
    report_.cancelled |= results.cancelled;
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
    UnitReport& report = report_.units[index];
    if (!status.ok()) {
      report.failure = std::string(status.message());
      for (Verdict& verdict : report.verdicts) verdict.reason = "its unit has no results";
      Log(Level::kInfo, absl::StrCat(unit.name, " has no results: ", report.failure));
      const std::scoped_lock lock(mutex_);
      report_.cancelled |= absl::IsCancelled(status);
      first_failure_.Update(status);
      if (absl::IsDataLoss(status)) damage_.Update(status);
      ++failures_;
    }
    if (pass_.observer.on_unit) callbacks_.Deliver([&] { pass_.observer.on_unit(report); });
  }

  const Pass& pass_;
  const UnitWork& work_;
  const std::vector<UnitInfo>& units_;
  const bool is_single_;
  const size_t slots_;
  const absl::Time start_ = absl::Now();
  CallbackQueue callbacks_;
  MutantTally mutants_;
  SpareTime spare_;
  TrackRecord track_record_;
  SeedPool seeds_ = SeedPool(pass_);
  bool is_second_round_ = false;

  std::mutex mutex_;  // Guards all below, except the entry of a unit that is being worked on.
  Report report_;
  size_t waiting_;
  size_t failures_ = 0;
  absl::Status first_failure_;
  absl::Status damage_;  // A malformed file of ours stops the run, so that nothing replaces it.
  std::map<SourceLabel, std::string> decided_;
  std::map<size_t, std::map<std::string, pb::Finding>> suspects_;  // By unit and FindingKey.
  std::set<std::string> defects_;
  std::set<std::string> said_;
  std::map<size_t, FirstSearch> put_off_;
};

}  // namespace

absl::StatusOr<Report> RunPass(const Pass& pass, const UnitWork& work) {
  return PassRunner(pass, work).Run();
}

bool IsInShard(size_t unit, const Settings& settings) {
  return unit % settings.run.shards == settings.run.shard;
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
                       const absl::StatusOr<std::unique_ptr<UnitUnderTest>>& made) {
  UnitReport report = {.entrypoint = unit.name, .file = unit.file, .line = unit.line};
  report.failure = std::string(made.status().message());
  if (!made.ok()) return report;
  for (const pb::Label& label : (*made)->unit().labels()) {
    if (!label.is_goal()) report.labels.push_back(ToLabel(label));
  }
  report.verdicts.resize(report.labels.size());
  report.features.assign((*made)->unit().features().begin(), (*made)->unit().features().end());
  for (const pb::Inference& inference : (*made)->unit().inferences()) {
    report.inferences.push_back({inference.text(), inference.key(), inference.value()});
  }
  return report;
}

}  // namespace seacoral
