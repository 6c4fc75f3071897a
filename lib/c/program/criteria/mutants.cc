// Puts every mutant into the text, each behind a switch. A mutant's label is met wherever it may
// compute another value than the original, so one whose label is uncoverable changes nothing.

#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

absl::Status PlantMutants(const Body& body, Labeller& labeller) {
  // A macro may repeat its argument, and a change to that is made in every copy.
  std::map<std::pair<Place, std::string>, uint32_t> sites;
  for (const Mutation& mutation : body.mutations) {
    std::map<std::string, std::string> numbers;
    for (const Mutation::Mutant& mutant : mutation.mutants) {
      const auto [site, is_new] = sites.try_emplace({mutant.place, mutant.change.after()});
      if (is_new) {
        site->second = labeller.AddSite(mutant.token, mutant.place, mutant.condition);
        labeller.SiteAt(site->second).mutant = mutant.change;
      }
      numbers.emplace(Mutation::SiteOf(numbers.size()), absl::StrCat(site->second));
    }
    Wrap wrap = mutation.wrap;
    for (std::string* code : {&wrap.before, &wrap.after}) absl::StrReplaceAll(numbers, code);
    for (Wrap::Part& part : wrap.parts) {
      for (std::string* code : {&part.before, &part.after}) absl::StrReplaceAll(numbers, code);
    }
    labeller.Rebuild(std::move(wrap));
  }
  return absl::OkStatus();
}

}  // namespace seacoral
