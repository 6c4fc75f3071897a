// FC: each function entered.

#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

absl::Status LabelFunction(const Body& body, Labeller& labeller) {
  const Details& function = body.details;
  labeller.probes().OnEntry(
      Hit(labeller.AddSite(body.span.first, function.place, "enters " + function.name)));
  return absl::OkStatus();
}

}  // namespace seacoral
