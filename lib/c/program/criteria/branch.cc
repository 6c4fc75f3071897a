// branch: each condition true, then false, as the program evaluates it; each case.

#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

absl::Status LabelBranches(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) {
    for (const Predicate& condition : decision.conditions) labeller.Observe(condition);
  }
  labeller.ObserveCases(body);
  return absl::OkStatus();
}

}  // namespace seacoral
