#ifndef SEACORAL_LIB_RESULTS_COMMITTED_RUN_COMPARISON_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_RUN_COMPARISON_H_

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/language/notation.h"
#include "lib/engine/language/project.h"
#include "lib/engine/language/replayer.h"
#include "lib/results/committed/call_settings.h"

namespace seacoral {

// What reads and runs the tests of one unit under one choice of settings.
struct ReplaySetup {
  const Notation* notation = nullptr;
  Replayer* replayer = nullptr;
};

// One unit under each of the call settings that its stored tests need, made when first asked for.
class ReplaySetups {
 public:
  // The project must outlive it. `stop` is as for UnitUnderTest::MakeReplayer.
  ReplaySetups(const Project& project, size_t unit, Settings settings, std::filesystem::path cache,
               std::filesystem::path scratch, int stop)
      : project_(project),
        unit_(unit),
        settings_(std::move(settings)),
        cache_(std::move(cache)),
        scratch_(std::move(scratch)),
        stop_(stop) {}

  absl::StatusOr<ReplaySetup> For(const CallSettings& settings);

  // Only for settings for which For has succeeded.
  const UnitUnderTest& UnitUnderTestFor(const CallSettings& settings) const {
    return *made_.at(settings).unit;
  }

 private:
  struct Made {
    std::unique_ptr<UnitUnderTest> unit;
    std::unique_ptr<Notation> notation;
    std::unique_ptr<Replayer> replayer;
  };

  const Project& project_;
  const size_t unit_;
  const Settings settings_;
  const std::filesystem::path cache_;
  const std::filesystem::path scratch_;
  const int stop_;
  std::map<CallSettings, Made> made_;
};

// A run of a stored test, beside what the test expects.
struct RunComparison {
  bool is_clean() const { return trial.ending == Trial::Ending::kClean; }
  bool has_changed() const { return !expected.empty() || !actual.empty(); }

  Trial trial;
  std::vector<TestText::Line> results;  // Of a clean run.
  std::string expected_outcome;         // For the suite to assert.
  // Of a clean run, the results that differ. Of any other, `actual` alone says how it ended.
  std::vector<std::string> expected;
  std::vector<std::string> actual;
};

// Runs the stored test, unless the caller has its `clean_run` already.
absl::StatusOr<RunComparison> CompareRun(const ReplaySetup& setup, const pb::Test& stored,
                                         const pb::Test* clean_run = nullptr);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_RUN_COMPARISON_H_
