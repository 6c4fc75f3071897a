#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_MUTANT_JUDGE_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_MUTANT_JUDGE_H_

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "lib/engine/language/replayer.h"

namespace seacoral {

// Runs tests on a unit of mutants, in any language. As a Replayer it only says which of that unit's
// labels a run meets, and rejects any run that fails.
class MutantJudge : public Replayer {
 public:
  using Mutants = std::set<uint32_t>;  // Their labels.

  struct Hunt {
    // Those to look for. `offer` takes out the ones that have been noticed.
    const Mutants& wanted;
    const Mutants& own;  // These get more attempts.
    int attempts = 0;    // For each mutant.
    absl::Time deadline;
    Replayer& original;  // A test must end cleanly here.
    std::function<absl::Status(const std::string& inputs)> offer;
  };

  // Those of `wanted` on which the exported test would fail. The test must have been confirmed.
  virtual absl::StatusOr<Mutants> Noticed(const pb::Test& test, const Mutants& wanted) = 0;

  // Offers small inputs that seem to show a mutant. It starts from the clean runs so far.
  virtual absl::Status Search(const Hunt& hunt) = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_MUTANT_JUDGE_H_
