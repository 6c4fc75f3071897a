// FCC: each pair of a caller and a callee, which any of the calls between them meets.

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

absl::Status LabelCalls(const Body& body, Labeller& labeller) {
  std::map<std::string, std::vector<const Call*>> by_callee;
  for (const Call& call : body.details.calls) by_callee[call.callee].push_back(&call);
  for (const auto& [callee, calls] : by_callee) {
    const Call& first =
        *std::ranges::min(calls, {}, [](const Call* call) { return call->span.first; });
    const uint32_t site = labeller.AddSite(first.span.first, first.place,
                                           absl::StrCat(body.details.name, " calls ", callee));
    for (const Call* call : calls) {
      if (call->last_to_run) {
        labeller.probes().Before(*call->last_to_run, Hit(site));
      } else {
        labeller.Surround(call->span, absl::StrCat("(", Hit(site), ","), ")");
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace seacoral
