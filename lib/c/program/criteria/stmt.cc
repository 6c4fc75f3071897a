// STMT: each basic block of statements reached.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

absl::Status LabelBlocks(const Body& body, Labeller& labeller) {
  for (const Statement& first : body.details.blocks) {
    const uint32_t site = labeller.AddSite(first.span.first, first.place, "reaches " + first.text);
    labeller.Surround(first.span, absl::StrCat(first.is_in_braces ? "" : "{ ", Hit(site), ";"),
                      first.is_in_braces ? "" : "}");
  }
  return absl::OkStatus();
}

}  // namespace seacoral
