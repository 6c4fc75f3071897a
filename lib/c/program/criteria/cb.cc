// CB: in decisions, each integer operand least and greatest, and each comparison's sides equal.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/operands.h"

namespace seacoral {
namespace {

std::vector<std::string> AtBounds(const Operation& operation, Labeller& labeller) {
  std::vector<std::string> probes;
  const auto add_site = [&](const Operand& operand, const std::string& equal_to) {
    return labeller.AddSite(operation.span.first, operation.place,
                            absl::StrCat(operand.text, " == ", equal_to));
  };
  const auto add_limits = [&](const Operand& operand, const std::string& value) {
    if (operand.is_constant) return;
    for (const Constant& limit : operand.limits) {
      const uint32_t site = add_site(operand, limit.text);
      probes.push_back(When(site, Equals(site, operand.type, value, limit)));
    }
  };
  add_limits(operation.left, Left(operation));
  if (!operation.is_comparison) return probes;
  add_limits(operation.right, Right(operation));
  const uint32_t site = add_site(operation.left, operation.right.text);
  probes.push_back(
      When(site, Compare(site, operation.left.type, Left(operation), "==", Right(operation))));
  return probes;
}

}  // namespace

absl::Status LabelConditionBounds(const Body& body, Labeller& labeller) {
  LabelOperands(body, AtBounds, labeller);
  return absl::OkStatus();
}

}  // namespace seacoral
