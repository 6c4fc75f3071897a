#ifndef SEACORAL_LIB_C_GRADE_REMEDY_H_
#define SEACORAL_LIB_C_GRADE_REMEDY_H_

#include <set>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "lib/c/grade/grade.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// The configuration that rules a precondition out.
class Remedy {
 public:
  explicit Remedy(const CUnit& unit) : unit_(unit) {}

  // Does nothing if the test is ruled out already.
  void Add(const Grading& grading);

  // Looks for tests near those that were added which keep to the remedy and fail all the same, and
  // adds these too. It is the same for the same calls, unless the deadline cuts it short.
  void SearchAgainst(const Fault& fault, absl::Time deadline);

  void WriteTo(pb::Finding& finding) const;

 private:
  bool Allows(const Instance& test) const;
  void Try(const Fault& fault, const std::optional<Instance>& test);
  void TryEachInput(const Fault& fault, const Instance& base);

  const CUnit& unit_;
  std::vector<Condition> conditions_;
  std::set<std::string> trusted_;
  std::vector<Instance> bases_;  // Tests that come near the fault.
  absl::Time deadline_;
  int additions_ = 0;
  int runs_ = 0;
  int gradings_ = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_REMEDY_H_
