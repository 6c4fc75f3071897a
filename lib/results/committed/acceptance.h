#ifndef SEACORAL_LIB_RESULTS_COMMITTED_ACCEPTANCE_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_ACCEPTANCE_H_

#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/language/project.h"
#include "lib/results/committed/committed_tests.h"
#include "seacoral/report.h"

namespace seacoral {

// Which changed and retired tests give way.
class Acceptance {
 public:
  // Each pattern is a test's name, or stands for functions. None means all.
  explicit Acceptance(const std::vector<std::string>& patterns)
      : patterns_(patterns), unused_(patterns.begin(), patterns.end()) {}

  // Thread-safe.
  Consent Of(const UnitInfo& unit, const std::string& test);

  // A line that says what was accepted. Fails if a pattern has matched nothing.
  absl::StatusOr<std::string> Outcome(const Report& report) const;

 private:
  const std::vector<std::string> patterns_;
  std::mutex mutex_;
  std::set<std::string> unused_;
  std::set<std::pair<std::string, std::string>> taken_;  // Each is a unit and a test.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_ACCEPTANCE_H_
