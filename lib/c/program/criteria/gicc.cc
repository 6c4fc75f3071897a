// GICC: each condition's two values against the decision's two, while the condition has no say.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/truth_vector.h"

namespace seacoral {
namespace {

std::string Text(const Predicate& condition, bool value, bool outcome) {
  return absl::StrCat(OperandText(condition, value), ", inactive, decision ",
                      outcome ? "true" : "false");
}

// A lone condition always has a say.
void LabelLoneCondition(const Predicate& condition, Labeller& labeller) {
  for (const bool value : {true, false}) {
    for (const bool outcome : {true, false}) {
      const uint32_t site =
          labeller.AddSite(condition.span.first, condition.place, Text(condition, value, outcome));
      labeller.Surround(condition.span, absl::StrCat("(", When(site, "0"), ","), ")");
    }
  }
}

}  // namespace

absl::Status LabelInactiveConditions(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) {
    if (IsLone(decision.formula)) {
      LabelLoneCondition(decision.conditions.front(), labeller);
      continue;
    }
    TruthVector vector(decision, TruthVector::Skipped::kProbed, labeller);
    for (size_t i = 0; i < decision.conditions.size(); ++i) {
      const Predicate& condition = decision.conditions[i];
      for (const bool value : {true, false}) {
        for (const bool outcome : {true, false}) {
          vector.AddLabel(condition, Text(condition, value, outcome), vector.Only(i, value),
                          Both(vector.IsKnown(i), vector.MayHoldDespite(i, outcome)));
        }
      }
    }
    std::move(vector).Finish();
  }
  return absl::OkStatus();
}

}  // namespace seacoral
