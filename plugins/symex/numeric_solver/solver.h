#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_SOLVER_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_SOLVER_H_

// Looks for values that satisfy a formula over floats, integers and libm.

#include <cstdint>
#include <functional>

#include "numeric_solver/formula.h"
#include "numeric_solver/narrower.h"

namespace seacoral::numeric {

enum class Method : uint8_t {
  kCombined,  // Chosen starting points and short swarms, each followed by local search.
  kSwarm,     // As published.
  kRandom,    // The published baseline.
};

struct Options {
  Method method = Method::kCombined;
  bool optimized = true;  // With dependent variables, inferred domains and compiled evaluation.
  uint64_t seed = 0;
  // The published swarm ends after its 600 iterations even if there are more.
  uint64_t evaluations = 360'000;
  Point start;  // If it has a value for each variable, kCombined starts there.
  std::function<bool()> should_stop;  // Asked often, if set.
};

enum class Verdict : uint8_t { kSatisfiable, kUnsatisfiable, kUnknown };

struct Result {
  Verdict verdict = Verdict::kUnknown;
  Point model;  // Checked against the formula as it was given.
  uint64_t evaluations = 0;
};

// The same formula and options give the same result, unless it is stopped. "Unsatisfiable" comes
// from intervals alone, with Trust::kAccuracy; a search that fails is "unknown".
Result Solve(const Formula& formula, const Options& options = {});

// The search alone, within domains that are inferred already. With no box it is not optimized.
Result Search(const Formula& formula, const Box* box, const Options& options);

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_SOLVER_H_
