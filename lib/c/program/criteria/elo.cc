// ELO: each loop entered.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

absl::Status LabelEnteredLoops(const Body& body, Labeller& labeller) {
  for (const Loop& loop : body.details.loops) {
    const Statement& whole = loop.whole;
    const uint32_t site = labeller.AddSite(whole.span.first, whole.place, "enters " + whole.text);
    labeller.Surround(loop.body, absl::StrCat("{ ", Hit(site), ";"), "}");
  }
  return absl::OkStatus();
}

}  // namespace seacoral
