// IDP: each parameter's classes: zero, positive and negative; each enumerator; NULL or not.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/labeller.h"

namespace seacoral {
namespace {

struct Class {
  std::string relation;
  Constant bound;
};

std::vector<Class> ClassesOf(const Variable& parameter) {
  if (parameter.type.kind == Scalar::Kind::kPointer) {
    return {{"==", {"NULL", "0"}}, {"!=", {"NULL", "0"}}};
  }
  std::vector<Class> classes;
  classes.reserve(parameter.enumerators.size());
  for (const Constant& enumerator : parameter.enumerators) {
    classes.push_back(
        {"==", {enumerator.text, absl::StrCat("(", parameter.type.name, ")", enumerator.code)}});
  }
  if (!classes.empty()) return classes;
  const Constant zero = {"0", "0"};
  classes = {{"==", zero}, {">", zero}};
  if (parameter.type.kind != Scalar::Kind::kUnsigned) classes.push_back({"<", zero});
  return classes;
}

}  // namespace

absl::Status LabelInputClasses(const Body& body, Labeller& labeller) {
  const Details& function = body.details;
  for (const Variable& parameter : function.parameters) {
    for (const auto& [relation, bound] : ClassesOf(parameter)) {
      const uint32_t site =
          labeller.AddSite(body.span.first, function.place,
                           absl::StrCat(parameter.name, " ", relation, " ", bound.text));
      labeller.probes().OnEntry(
          When(site, Compare(site, parameter.type, parameter.name, relation, bound.code)));
    }
  }
  return absl::OkStatus();
}

}  // namespace seacoral
