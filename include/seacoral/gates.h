#ifndef SEACORAL_GATES_H_
#define SEACORAL_GATES_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "seacoral/report.h"

namespace seacoral {

// What makes a finished run fail; docs/life-cycle.md has the rules. By default, nothing does. Once
// any gate is set, so does a changed or retired test, a contradiction, or a unit with no results.
class Gates {
 public:
  // A comma-separated list of: defect, finding, unknown, changed, retired, stale, unapproved.
  absl::Status FailOn(const std::string& list);
  // The least Coverage::percent: "90" for every criterion, or such as "DC=100,MCDC=90".
  absl::Status RequireCoverage(const std::string& list);
  // The least MutationScore::percent, such as "85".
  absl::Status RequireMutationScore(const std::string& percent);
  // Gates then fail only on what is new since this report, and on any new defect.
  void SetBaseline(Report baseline) { baseline_ = std::move(baseline); }

  // One text for each gate that the report does not pass.
  std::vector<std::string> Failures(const Report& report) const;

 private:
  void AddNews(const Report& report, std::vector<std::string>& failures) const;
  void AddCoverage(const Report& report, std::vector<std::string>& failures) const;
  void AddMutationScore(const Report& report, std::vector<std::string>& failures) const;

  std::set<std::string> fail_on_;
  std::map<std::string, double> least_;  // By criterion in lower case; by "" for any other.
  std::optional<double> least_score_;
  std::optional<Report> baseline_;
};

}  // namespace seacoral

#endif  // SEACORAL_GATES_H_
