#ifndef SEACORAL_LIB_ENGINE_PASS_MUTANT_TALLY_H_
#define SEACORAL_LIB_ENGINE_PASS_MUTANT_TALLY_H_

#include <map>
#include <mutex>
#include <vector>

#include "lib/engine/campaign/mutant_search.h"
#include "lib/engine/language/project.h"
#include "seacoral/report.h"

namespace seacoral {

// The best that any unit has made of each mutant. Thread-safe.
class MutantTally {
 public:
  // Makes the mutants of this unit known, as survivors. The result is for its job.
  Job::Mutation Enter(const UnitInfo& unit, const pb::Unit& mutants, MutantJudge& judge);
  void Record(const pb::Unit& mutants, const std::vector<MutantFate>& fates);

  // Nothing if no unit was entered.
  std::optional<MutationScore> Score() const;

 private:
  struct Mutant {
    pb::Label::Mutant change;
    MutantFate fate = MutantFate::kSurvived;
  };

  mutable std::mutex mutex_;
  std::map<SourceLabel, Mutant> mutants_;
  bool has_units_ = false;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_PASS_MUTANT_TALLY_H_
