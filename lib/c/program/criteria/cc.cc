// CC: each condition true, then false, even when it is skipped if it is harmless; each case.

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/criteria/labeller.h"

namespace seacoral {
namespace {

// Code that meets the condition's sites when the program skips it, with a comma after it.
std::string Probe(const Predicate& condition, uint32_t site) {
  if (!condition.guard) return "";
  const std::string test = absl::Substitute("SC_IF($0) $1 SC_FI($0)", site, condition.code);
  return absl::StrCat(Guarded(*condition.guard, test), ", ");
}

}  // namespace

absl::Status LabelConditions(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) {
    std::vector<std::string> probes;
    probes.reserve(decision.conditions.size());
    for (const Predicate& condition : decision.conditions) {
      probes.push_back(Probe(condition, labeller.Observe(condition)));
    }
    labeller.ProbeSkipped(decision.formula, probes);
  }
  labeller.ObserveCases(body);
  return absl::OkStatus();
}

}  // namespace seacoral
