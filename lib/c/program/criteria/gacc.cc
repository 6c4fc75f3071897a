// GACC: each condition true, then false, while flipping it alone would flip the decision.

#include "lib/c/program/criteria/truth_vector.h"

namespace seacoral {

absl::Status LabelActiveConditions(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) {
    if (IsLone(decision.formula)) {
      labeller.Observe(decision.conditions.front());
      continue;
    }
    TruthVector vector(decision, TruthVector::Skipped::kProbed, labeller);
    for (size_t i = 0; i < decision.conditions.size(); ++i) {
      const Predicate& condition = decision.conditions[i];
      const std::string is_active = vector.MayHold(Activation(decision.formula, i));
      for (const bool value : {true, false}) {
        vector.AddLabel(condition, OperandText(condition, value) + ", active",
                        vector.Only(i, value), is_active);
      }
    }
    std::move(vector).Finish();
  }
  return absl::OkStatus();
}

}  // namespace seacoral
