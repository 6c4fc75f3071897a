#ifndef SEACORAL_LIB_RESULTS_COMMITTED_RUN_COMPARISON_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_RUN_COMPARISON_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/language/notation.h"
#include "lib/engine/language/replayer.h"

namespace seacoral {

// What reads and runs the tests of one unit under one choice of settings.
struct ReplaySetup {
  const Notation* notation = nullptr;
  Replayer* replayer = nullptr;
};

// A run of a stored test, beside what the test expects.
struct RunComparison {
  bool is_clean() const { return trial.ending == Trial::Ending::kClean; }
  bool has_changed() const { return !expected.empty() || !actual.empty(); }

  Trial trial;
  std::vector<TestText::Line> results;  // Of a clean run.
  std::string expected_outcome;         // For the suite to assert.
  std::vector<std::string> expected;    // Only what differs.
  std::vector<std::string> actual;
};

// `stored` is what the notation has read from `text`. `clean_run` is its run, if it has had one.
absl::StatusOr<RunComparison> CompareRun(const ReplaySetup& setup, const TestText& text,
                                         const pb::Test& stored,
                                         const pb::Test* clean_run = nullptr);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_RUN_COMPARISON_H_
