#include "lib/results/committed/acceptance.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "lib/support/pattern.h"
#include "lib/support/text.h"

namespace seacoral {

Consent Acceptance::Of(const UnitInfo& unit, const std::string& test) {
  const std::scoped_lock lock(mutex_);
  Consent consent = patterns_.empty() ? Consent::kGeneral : Consent::kNone;
  for (const std::string& pattern : patterns_) {
    if (!MatchesFunction(pattern, unit.file, test) &&
        !MatchesFunction(pattern, unit.file, unit.function))
      continue;
    consent =
        std::max(consent, FunctionNamed(pattern) == test ? Consent::kByName : Consent::kGeneral);
    unused_.erase(pattern);
  }
  if (consent != Consent::kNone) taken_.emplace(unit.name, test);
  return consent;
}

absl::StatusOr<std::string> Acceptance::Outcome(const Report& report) const {
  if (!unused_.empty())
    return absl::NotFoundError("no test that has changed or is retired matches " +
                               Quoted(*unused_.begin()));
  std::set<std::string> names;
  for (const auto& [unit, test] : taken_) {
    const bool stays = std::ranges::any_of(report.retired, [&](const RetiredTest& retired) {
      return retired.entrypoint == unit && retired.name == test;
    });
    if (!stays) names.insert(test);
  }
  return names.empty() ? "there is nothing to accept" : "accepted " + absl::StrJoin(names, ", ");
}

}  // namespace seacoral
