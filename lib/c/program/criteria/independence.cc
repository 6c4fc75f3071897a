#include "lib/c/program/criteria/independence.h"

#include <utility>

namespace seacoral {
namespace {

void LabelLone(const Decision& decision, Labeller& labeller) {
  const Predicate& condition = decision.conditions.front();
  const uint32_t objective =
      labeller.AddSite(condition.span.first, condition.place, condition.text);
  uint32_t goal = labeller.Observe(condition);
  Pairing pairing;
  for (const bool value : {true, false}) {
    labeller.SiteAt(goal).is_goal = true;
    labeller.SiteAt(goal).predicate = Alone(decision, 0, value);
    AddHalf(goal++, RouteOf(decision.formula, 0, value).outcome, pairing);
  }
  labeller.SiteAt(objective).pairings = {std::move(pairing)};
}

}  // namespace

void LabelIndependence(const Decision& decision, TruthVector::Skipped skipped, Labeller& labeller,
                       PairingsOfCondition pairings_of) {
  if (IsLone(decision.formula)) return LabelLone(decision, labeller);
  TruthVector vector(decision, skipped, labeller);
  for (size_t i = 0; i < decision.conditions.size(); ++i) {
    const Predicate& condition = decision.conditions[i];
    if (CountWays(Activation(decision.formula, i), Operands::kShortCircuit) == 0) {
      // A constant always masks it. That leaves an ordinary label, which is easy to prove dead.
      vector.AddLabel(condition, condition.text, vector.Only(i, true), "0");
      continue;
    }
    const uint32_t site = labeller.AddSite(condition.span.first, condition.place, condition.text);
    Pairings pairings = pairings_of(decision, i, vector);
    labeller.SiteAt(site).pairings = std::move(pairings);
  }
  std::move(vector).Finish();
}

void AddHalf(uint32_t goal, bool outcome, Pairing& pairing) {
  outcome ? pairing.add_firsts(goal) : pairing.add_seconds(goal);
}

Values Alone(const Decision& decision, size_t condition, bool value) {
  Values values(decision.conditions.size(), kSkipped);
  values[condition] = Letter(value);
  return values;
}

double CountPaths(const Decision& decision) {
  return CountWays({{&decision.formula, true}}, Operands::kShortCircuit) +
         CountWays({{&decision.formula, false}}, Operands::kShortCircuit);
}

uint32_t AddCoarseGoal(const Decision& decision, size_t condition, bool value,
                       const std::string& test, TruthVector& vector) {
  const Route route = RouteOf(decision.formula, condition, value);
  const Claims evaluated = Joined(route.before, route.after);
  Values text = Alone(decision, condition, value);
  WriteCommon(evaluated, text);
  return vector.AddGoal(std::move(text), vector.Only(condition, value),
                        Both(vector.MayHold(evaluated), test));
}

}  // namespace seacoral
