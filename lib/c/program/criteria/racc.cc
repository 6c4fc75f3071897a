// RACC: for each condition, two evaluations that differ in it alone, and in the decision.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/independence.h"

namespace seacoral {
namespace {

constexpr int kMostPairs = 4096;

// A skipped condition shows a value only if it is certain to have had that one.
Values Shown(const Decision& decision, const Values& values, const TruthVector& vector) {
  Values shown = AsEvaluated(decision.formula, values);
  for (size_t i = 0; i < shown.size(); ++i) {
    if (vector.IsAlwaysKnown(i)) shown[i] = values[i];
  }
  return shown;
}

Pairings RestrictedPairings(const Decision& decision, size_t condition, TruthVector& vector) {
  Pairings pairings;
  for (Values values : Ways(Activation(decision.formula, condition), Operands::kAll,
                            Alone(decision, condition, true))) {
    Pairing& pairing = pairings.emplace_back();
    for (const bool value : {true, false}) {
      values[condition] = Letter(value);
      AddHalf(vector.AddGoal(Shown(decision, values, vector), values),
              RouteOf(decision.formula, condition, value).outcome, pairing);
    }
  }
  return pairings;
}

}  // namespace

absl::Status LabelRestrictedPairs(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) {
    double pairs = 0;
    for (size_t i = 0; i < decision.conditions.size(); ++i) {
      pairs += CountWays(Activation(decision.formula, i), Operands::kAll);
    }
    if (pairs > kMostPairs) {
      const Place& place = decision.whole.place;
      return absl::InvalidArgumentError(absl::StrCat(
          place.file.string(), ":", place.line, ": the ", decision.conditions.size(),
          " conditions of this decision have ", pairs, " possible pairs, and RACC takes at most ",
          kMostPairs, "; choose MCDC or CACC instead"));
    }
    LabelIndependence(decision, TruthVector::Skipped::kProbed, labeller, RestrictedPairings);
  }
  return absl::OkStatus();
}

}  // namespace seacoral
