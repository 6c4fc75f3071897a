// CACC: for each condition, two evaluations in which it is active, and it and the decision differ.

#include "lib/c/program/criteria/independence.h"

namespace seacoral {
namespace {

// Two goals would do for a condition. One for each path only lets the report show all the values.
constexpr double kMostCorrelatedPaths = 64;

Pairings CorrelatedPairings(const Decision& decision, size_t condition, TruthVector& vector) {
  Pairing pairing;
  for (const bool value : {true, false}) {
    const Route route = RouteOf(decision.formula, condition, value);
    const std::string stays_active = vector.MayHold(route.skipped);
    if (CountPaths(decision) > kMostCorrelatedPaths) {
      AddHalf(AddCoarseGoal(decision, condition, value, stays_active, vector), route.outcome,
              pairing);
      continue;
    }
    for (const Values& path : Ways(Joined(route.before, route.after), Operands::kShortCircuit,
                                   Alone(decision, condition, value))) {
      AddHalf(vector.AddGoal(path, path, stays_active), route.outcome, pairing);
    }
  }
  return {pairing};
}

}  // namespace

absl::Status LabelCorrelatedPairs(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) {
    LabelIndependence(decision, TruthVector::Skipped::kProbed, labeller, CorrelatedPairings);
  }
  return absl::OkStatus();
}

}  // namespace seacoral
