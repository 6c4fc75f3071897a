// No criterion of the user's: it adds no site, but lets a back end see each function's parameters.

#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

absl::Status HookEntries(const Body& body, Labeller& labeller) {
  labeller.probes().OnEntry(kEntryHookPrefix + body.details.name);
  return absl::OkStatus();
}

}  // namespace seacoral
