// SLO: each loop but `do` skipped, which is when its condition is false the first time.

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

absl::Status LabelSkippedLoops(const Body& body, Labeller& labeller) {
  for (const Loop& loop : body.details.loops) {
    if (!loop.first_test) continue;
    const Statement& whole = loop.whole;
    const uint32_t site = labeller.AddSite(whole.span.first, whole.place, "skips " + whole.text);
    const std::string is_first = absl::StrCat("sc_first_", site);
    const std::string ends = absl::StrCat("sc_ends_", site);
    labeller.DeclareInt(is_first);
    labeller.DeclareInt(ends);
    labeller.Surround(whole.span, absl::StrCat("{ ", is_first, " = 1;"), "}");
    labeller.Surround(
        *loop.first_test, absl::StrCat("(", ends, " = !("),
        absl::Substitute("), $0, $1 = 0, !$2)", When(site, absl::StrCat(is_first, " & ", ends)),
                         is_first, ends));
  }
  return absl::OkStatus();
}

}  // namespace seacoral
