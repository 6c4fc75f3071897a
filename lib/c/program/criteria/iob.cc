// IOB: each integer parameter, and the result, at its type's least and then its greatest value.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/labeller.h"

namespace seacoral {
namespace {

std::vector<std::string> AtLimits(const Body& body, const Variable& variable,
                                  const std::string& value, Labeller& labeller) {
  std::vector<std::string> probes;
  for (const Constant& limit : variable.limits) {
    const uint32_t site = labeller.AddSite(body.span.first, body.details.place,
                                           absl::StrCat(variable.name, " == ", limit.text));
    probes.push_back(When(site, Equals(site, variable.type, value, limit)));
  }
  return probes;
}

}  // namespace

absl::Status LabelInterfaceBounds(const Body& body, Labeller& labeller) {
  const Details& function = body.details;
  for (const Variable& parameter : function.parameters) {
    for (const std::string& probe : AtLimits(body, parameter, parameter.name, labeller)) {
      labeller.probes().OnEntry(probe);
    }
  }
  if (!function.result || !function.result->type.is_integer()) return absl::OkStatus();
  // BC may ask as well as IOB.
  const std::string result = absl::StrCat("sc_returned_", labeller.site_count());
  labeller.probes().AddVariable(function.result->type.name, result);
  const std::vector<std::string> probes = AtLimits(body, *function.result, result, labeller);
  for (const Span value : function.returned) {
    labeller.Surround(value, absl::StrCat("(", result, " = ("),
                      absl::StrCat("), ", probes.front(), ", ", probes.back(), ", ", result, ")"));
  }
  return absl::OkStatus();
}

}  // namespace seacoral
