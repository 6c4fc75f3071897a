// MCC: every combination of a decision's conditions.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/truth_vector.h"

namespace seacoral {
namespace {

constexpr size_t kMostConditions = 12;

void LabelCombinations(const Decision& decision, Labeller& labeller) {
  const size_t count = decision.conditions.size();
  TruthVector vector(decision, TruthVector::Skipped::kProbed, labeller);
  for (size_t falses = 0; falses < size_t{1} << count; ++falses) {
    Values values;
    std::string text;
    for (size_t i = 0; i < count; ++i) {
      const bool value = (falses >> (count - 1 - i) & 1) == 0;
      values += Letter(value);
      absl::StrAppend(&text, i > 0 ? " && " : "", OperandText(decision.conditions[i], value));
    }
    vector.AddLabel(decision.whole, std::move(text), std::move(values));
  }
  std::move(vector).Finish();
}

}  // namespace

absl::Status LabelMultipleConditions(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) {
    if (decision.conditions.size() > kMostConditions) {
      const Place& place = decision.whole.place;
      return absl::InvalidArgumentError(
          absl::StrCat(place.file.string(), ":", place.line, ": this decision has ",
                       decision.conditions.size(), " conditions, and MCC takes at most ",
                       kMostConditions, "; choose MCDC, GACC or NCC instead"));
    }
    if (IsLone(decision.formula)) {
      labeller.Observe(decision.conditions.front());
    } else {
      LabelCombinations(decision, labeller);
    }
  }
  return absl::OkStatus();
}

}  // namespace seacoral
