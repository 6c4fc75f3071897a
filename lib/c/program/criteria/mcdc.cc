// MCDC: for each condition, two evaluations in which it differs and no operator masks it; each
// case.
//
// llvm-cov also wants the two to agree on all else that both evaluate. After the condition they
// have nothing in common, so that is to say that they reach it the same way.

#include "lib/c/program/criteria/independence.h"

namespace seacoral {
namespace {

// Up to here, each way to evaluate a decision is a goal.
constexpr double kMostPaths = 4096;

Pairings ByPath(const Decision& decision, size_t condition, TruthVector& vector) {
  Pairings pairings;
  Pairing masking;
  masking.set_is_fallback(true);
  for (Values start : Ways(RouteOf(decision.formula, condition, true).before,
                           Operands::kShortCircuit, Alone(decision, condition, true))) {
    Pairing& strict = pairings.emplace_back();
    for (const bool value : {true, false}) {
      const Route route = RouteOf(decision.formula, condition, value);
      start[condition] = Letter(value);
      for (const Values& path : Ways(route.after, Operands::kShortCircuit, start)) {
        const uint32_t goal = vector.AddGoal(path, path);
        AddHalf(goal, route.outcome, strict);
        AddHalf(goal, route.outcome, masking);
      }
    }
  }
  if (pairings.size() > 1) pairings.push_back(std::move(masking));
  return pairings;
}

Pairings Coarsely(const Decision& decision, size_t condition, TruthVector& vector) {
  Pairing masking;
  for (const bool value : {true, false}) {
    AddHalf(AddCoarseGoal(decision, condition, value, "1", vector),
            RouteOf(decision.formula, condition, value).outcome, masking);
  }
  return {masking};
}

}  // namespace

absl::Status LabelMaskingPairs(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) {
    LabelIndependence(decision, TruthVector::Skipped::kIgnored, labeller,
                      CountPaths(decision) <= kMostPaths ? ByPath : Coarsely);
  }
  labeller.ObserveCases(body);
  return absl::OkStatus();
}

}  // namespace seacoral
