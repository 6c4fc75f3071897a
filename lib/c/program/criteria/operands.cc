#include "lib/c/program/criteria/operands.h"

#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace seacoral {

void LabelOperands(const Body& body, OperandCriterion criterion, Labeller& labeller) {
  struct Labelled {
    const Operation* operation;
    std::string probes;
  };
  std::map<std::pair<uint32_t, uint32_t>, Labelled> by_span;
  const auto label = [&](const Operation& operation) {
    const std::string probes = absl::StrJoin(criterion(operation, labeller), ", ");
    if (probes.empty()) return;
    labeller.probes().Before(operation, probes);
    by_span.try_emplace({operation.span.first, operation.span.last}, Labelled{&operation, probes});
  };
  for (const Operation& operation : body.details.operations) {
    if (operation.is_comparison && operation.in_decision) label(operation);
  }
  for (const Operation& operation : body.details.tested) label(operation);

  for (const Decision& decision : body.decisions) {
    std::vector<std::string> skipped;
    for (const Predicate& condition : decision.conditions) {
      std::string& probe = skipped.emplace_back();
      const auto found = by_span.find({condition.span.first, condition.span.last});
      if (found == by_span.end() || !condition.guard || !IsShort(condition.span)) continue;
      const auto& [operation, probes] = found->second;
      probe = Guarded(*condition.guard,
                      absl::StrCat("(", Evaluate(*operation, condition.code), ", ", probes, ")"));
      probe += ", ";
    }
    labeller.ProbeSkipped(decision.formula, skipped, /*only_short=*/true);
  }
}

}  // namespace seacoral
