// custom: the user's own sc_label and pc_label.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/labeller.h"
#include "lib/support/text.h"

namespace seacoral {

absl::Status LabelMarkers(const Body& body, Labeller& labeller) {
  for (const Marker& marker : body.markers) {
    const Predicate& predicate = marker.predicate;
    if (marker.has_assignment) {
      return absl::InvalidArgumentError(absl::StrCat(
          predicate.place.file.string(), ":", predicate.place.line, ": the label ",
          Quoted(predicate.text), " assigns, and a label must not change what the program does"));
    }
    const uint32_t site = labeller.AddSite(marker.span.first, predicate.place, predicate.text);
    const std::string test = When(site, predicate.code);
    // The user asked for this very predicate, so one that no guard fits is evaluated as written.
    labeller.Surround(marker.span,
                      absl::StrCat("(", Guarded(predicate.guard.value_or("1"), test), ","), ")");
    labeller.Use(marker.uses);
  }
  return absl::OkStatus();
}

}  // namespace seacoral
