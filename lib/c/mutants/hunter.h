#ifndef SEACORAL_LIB_C_MUTANTS_HUNTER_H_
#define SEACORAL_LIB_C_MUTANTS_HUNTER_H_

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "lib/c/grade/tweak.h"
#include "lib/c/replay/runner.h"
#include "lib/c/unit/c_unit.h"
#include "lib/engine/language/mutant_judge.h"

namespace seacoral {

// Looks for tests that notice mutants, by editing those in which a mutant computes another value.
class Hunter {
 public:
  // Both must outlive it.
  Hunter(const CUnit& mutants, Runner& runner);

  // A test that ends cleanly, and its run. Unless it `is_tried`, it may notice a mutant as it is.
  void AddSeed(const Instance& test, const Execution& run, bool is_tried);

  absl::Status Run(const MutantJudge::Hunt& hunt);

 private:
  struct Seed {
    Instance test;
    Execution run;
    bool is_tried = false;
  };

  // What has been tried on one mutant.
  struct Trail {
    std::vector<size_t> seeds;  // They meet its label.
    int attempts = 0;
    int false_alarms = 0;  // It left memory different, and no assertion would have seen that.
  };

  MutantJudge::Mutants WorthSifting(const MutantJudge::Hunt& hunt, uint32_t target);
  absl::Status Examine(const MutantJudge::Hunt& hunt, const Instance& test, const Execution& like,
                       uint32_t target);
  MutantJudge::Mutants Shown(const Instance& test, const std::vector<uint32_t>& suspects);
  Instance Smallest(const MutantJudge::Hunt& hunt, const Instance& test, const Execution& run,
                    const MutantJudge::Mutants& shown);

  const CUnit& unit_;
  Runner& runner_;
  Tweaker tweaker_;
  std::deque<Seed> seeds_;
  std::set<std::string> known_;  // The seeds' flat forms.
  std::set<uint64_t> paths_;     // The ways that they take through the code.
  std::map<uint32_t, Trail> trails_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_MUTANTS_HUNTER_H_
