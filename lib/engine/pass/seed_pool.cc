#include "lib/engine/pass/seed_pool.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "lib/engine/pass/samples.h"
#include "lib/support/files.h"

namespace seacoral {
namespace {

constexpr size_t kMostCallers = 3;
constexpr size_t kMostTestsOfCaller = 8;
constexpr size_t kMostBases = 2;
constexpr size_t kMostTextsOfKind = 200;
constexpr size_t kShortestText = 3;
// Of run.time, for trying seeds.
constexpr double kShareOfTrials = 0.1;
constexpr absl::Duration kLeastForTrials = absl::Milliseconds(300);

// A long text has the most structure.
void AddLongest(std::vector<std::string> texts, std::vector<std::string>& to) {
  std::erase_if(texts, [](const std::string& text) { return text.size() < kShortestText; });
  std::ranges::sort(texts, std::greater(), &std::string::size);
  texts.resize(std::min(texts.size(), kMostTextsOfKind));
  std::ranges::move(texts, std::back_inserter(to));
}

}  // namespace

// Keeps the inputs that end cleanly and meet a wanted label, or are the unit's first clean call.
class SeedPool::Sieve {
 public:
  Sieve(const Job& job, const Entry& entry)
      : job_(job),
        wanted_(entry.wanted),
        has_test_(!entry.tests.empty()),
        time_left_(
            std::max(kLeastForTrials, absl::Seconds(job.settings.run.time * kShareOfTrials))) {}

  bool IsDone() const {
    return (wanted_.empty() && has_test_) || time_left_ < absl::ZeroDuration() || job_.Cancelled();
  }

  void Try(const std::string& inputs) {
    if (IsDone() || !tried_.insert(inputs).second || !job_.replayer.Prepare().ok()) return;
    const absl::Time start = absl::Now();
    const absl::StatusOr<Trial> trial = job_.replayer.Try(inputs);
    time_left_ -= absl::Now() - start;
    if (!trial.ok() || trial->ending != Trial::Ending::kClean) return;
    bool is_useful = !std::exchange(has_test_, true);
    for (const uint32_t label : trial->test.labels()) is_useful |= wanted_.erase(label) > 0;
    if (is_useful) seeds_.push_back(trial->test.inputs());
  }

  std::vector<std::string> Take() { return std::move(seeds_); }

 private:
  const Job& job_;
  std::set<uint32_t> wanted_;
  bool has_test_;
  absl::Duration time_left_;
  std::set<std::string> tried_;
  std::vector<std::string> seeds_;
};

bool SeedPool::Add(size_t unit, const Replayer& replayer, const Results& results) {
  const UnitReport& report = results.report;
  Entry entry = {.tests = results.tests, .labels = SourceLabels(report.labels)};
  std::erase_if(entry.tests, IsUsers);
  for (const pb::Test& test : entry.tests) entry.texts.merge(replayer.TextsIn(test));
  for (size_t i = 0; i < report.labels.size(); ++i) {
    if (report.verdicts[i].kind == Verdict::Kind::kUnknown &&
        IsOwn(report.labels[i], pass_.project.units()[unit])) {
      entry.wanted.insert(i + 1);
    }
  }
  const std::scoped_lock lock(mutex_);
  const Entry& added = entries_[unit] = std::move(entry);
  return added.tests.empty() || !added.wanted.empty();
}

// Those that meet a label which the callee wants. Any test of a direct caller may give it its
// first.
std::vector<const pb::Test*> SeedPool::TestsThatCall(size_t caller, size_t callee) const {
  const Entry& from = entries_.at(caller);
  const Entry& to = entries_.at(callee);
  std::set<SourceLabel> wanted;
  for (const uint32_t label : to.wanted) wanted.insert(to.labels[label - 1]);
  const bool takes_any =
      to.tests.empty() && std::ranges::count(pass_.project.units()[callee].callers, caller) > 0;
  std::vector<const pb::Test*> tests;
  for (const pb::Test& test : from.tests) {
    bool is_useful = takes_any;
    for (const uint32_t label : test.labels())
      is_useful |= label <= from.labels.size() && wanted.erase(from.labels[label - 1]) > 0;
    if (is_useful && tests.size() < kMostTestsOfCaller) tests.push_back(&test);
  }
  return tests;
}

void SeedPool::TryCalls(size_t unit, const Job& job, Sieve& sieve) const {
  size_t callers = 0;
  for (const auto& [caller, entry] : entries_) {
    if (sieve.IsDone() || callers == kMostCallers) return;
    const std::vector<const pb::Test*> tests = TestsThatCall(caller, unit);
    if (caller == unit || tests.empty()) continue;
    ++callers;
    const auto made =
        pass_.project.Make(caller, SettingsFor(pass_.settings, pass_.project.units()[caller]));
    const std::filesystem::path scratch = job.scratch / "caller";
    if (!made.ok() || !MakeDirectories(scratch).ok()) continue;
    const std::unique_ptr<Replayer> replayer =
        (*made)->MakeReplayer(job.cache, scratch, job.cancel);
    for (const pb::Test* test : tests) {
      for (const std::string& call :
           replayer->CallsOf(job.unit, test->inputs()).value_or(std::vector<std::string>()))
        sieve.Try(call);
    }
  }
}

const std::vector<std::string>& SeedPool::Texts() {
  std::call_once(texts_once_, [&] {
    std::set<std::string> produced;
    for (const auto& [unit, entry] : entries_)
      produced.insert(entry.texts.begin(), entry.texts.end());
    AddLongest(ReadSamples(pass_.settings), texts_);
    AddLongest({produced.begin(), produced.end()}, texts_);
    AddLongest({pass_.project.texts().begin(), pass_.project.texts().end()}, texts_);
  });
  return texts_;
}

std::vector<std::string> SeedPool::SeedsFor(size_t unit, const Job& job) {
  const Entry& entry = entries_.at(unit);
  Sieve sieve(job, entry);
  TryCalls(unit, job, sieve);
  // The tests that get furthest have the other arguments right.
  std::vector<pb::Test> bases = entry.tests;
  std::ranges::sort(bases, std::greater(), &pb::Test::labels_size);
  bases.resize(std::min(bases.size(), kMostBases));
  for (const pb::Test& base : bases) {
    for (auto text = Texts().begin(); text != Texts().end() && !sieve.IsDone(); ++text) {
      for (const std::string& inputs : job.replayer.WithText(base.inputs(), *text))
        sieve.Try(inputs);
    }
  }
  return sieve.Take();
}

}  // namespace seacoral
