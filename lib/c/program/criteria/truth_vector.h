#ifndef SEACORAL_LIB_C_PROGRAM_CRITERIA_TRUTH_VECTOR_H_
#define SEACORAL_LIB_C_PROGRAM_CRITERIA_TRUTH_VECTOR_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lib/c/program/criteria/formula.h"
#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

// Keeps the values of a decision's conditions in local variables, and tests sites on them each time
// the decision has been evaluated. Not for a lone condition, whose value the program may need.
//
// "Tests" are C expressions over those variables that are 0 or 1 and do not branch. A skipped
// condition that cannot be evaluated passes for true and for false.
class TruthVector {
 public:
  enum class Skipped : bool {
    kIgnored,  // Their variables are stale, so no test may depend on them.
    kProbed,
  };

  TruthVector(const Decision& decision, Skipped skipped, Labeller& labeller);

  // The test that the claims may all hold.
  std::string MayHold(const Claims& claims) const;
  // The test that the decision may have this outcome whatever the condition's value.
  std::string MayHoldDespite(size_t condition, bool outcome) const;
  // The test that the condition has been evaluated, by the program or by us.
  std::string IsKnown(size_t condition) const;
  bool IsAlwaysKnown(size_t condition) const { return is_always_known_[condition]; }

  // Values that say nothing but this.
  Values Only(size_t condition, bool value) const;

  // A site that is met when each T and F of `values` may hold, and `test` does.
  uint32_t AddLabel(const Predicate& at, std::string text, Values values, std::string test = "1");
  // The same for a goal, which is added only once however often it is asked for.
  uint32_t AddGoal(std::string text, const Values& values, const std::string& test = "1");

  // Adds the code, once all the sites are there.
  void Finish() &&;

 private:
  struct Check {
    uint32_t site;
    Values values;
    std::string test;
  };

  std::string Variable(size_t condition, bool value) const;
  std::string MayBe(size_t condition, bool value) const;
  std::string MayBe(const Formula& formula, bool value, char context,
                    std::optional<size_t> contrary = std::nullopt) const;
  std::pair<std::string, std::string> Recording(size_t condition) const;
  std::string Probe(size_t condition) const;
  std::string WriteChecks(const std::vector<const Check*>& checks, size_t from) const;

  const Decision& decision_;
  const Skipped skipped_;
  Labeller& labeller_;
  std::vector<uint32_t> names_;  // By condition: the number in its variables' names.
  std::vector<bool> is_always_known_;
  std::vector<Check> checks_;
  std::map<std::pair<Values, std::string>, uint32_t> goals_;
};

// The test that both hold.
std::string Both(const std::string& first, const std::string& second);

// The condition with that value, for people to read as an operand of &&.
std::string OperandText(const Predicate& condition, bool value);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_CRITERIA_TRUTH_VECTOR_H_
