// DC: each decision true, then false; each case.

#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

absl::Status LabelDecisions(const Body& body, Labeller& labeller) {
  for (const Decision& decision : body.decisions) labeller.Observe(decision.whole);
  labeller.ObserveCases(body);
  return absl::OkStatus();
}

}  // namespace seacoral
