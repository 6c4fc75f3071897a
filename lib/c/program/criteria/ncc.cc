// NCC: the four combinations of each two conditions of a decision.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/truth_vector.h"

namespace seacoral {
namespace {

void LabelPair(const Decision& decision, size_t i, size_t j, TruthVector& vector) {
  const Predicate& first = decision.conditions[i];
  const Predicate& second = decision.conditions[j];
  for (const bool first_value : {true, false}) {
    for (const bool second_value : {true, false}) {
      Values values = vector.Only(i, first_value);
      values[j] = Letter(second_value);
      vector.AddLabel(
          first,
          absl::StrCat(OperandText(first, first_value), " && ", OperandText(second, second_value)),
          std::move(values));
    }
  }
}

}  // namespace

absl::Status LabelConditionPairs(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) {
    const size_t count = decision.conditions.size();
    if (count == 1) {
      labeller.Observe(decision.conditions.front());
      continue;
    }
    TruthVector vector(decision, TruthVector::Skipped::kProbed, labeller);
    for (size_t i = 0; i < count; ++i) {
      for (size_t j = i + 1; j < count; ++j) LabelPair(decision, i, j, vector);
    }
    std::move(vector).Finish();
  }
  return absl::OkStatus();
}

}  // namespace seacoral
