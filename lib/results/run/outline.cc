#include "lib/results/run/outline.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "lib/engine/pass/pass.h"
#include "lib/results/overall/totals.h"
#include "lib/support/pattern.h"

namespace seacoral {
namespace {

bool HasOwnSettings(const UnitInfo& unit, const Settings& settings) {
  return std::ranges::any_of(settings.overrides, [&](const Settings::Override& own) {
    return NamesOneFunction(own.pattern) && MatchesFunction(own.pattern, unit.file, unit.function);
  });
}

}  // namespace

absl::StatusOr<Report> OutlineProject(const Project& project, const Settings& settings,
                                      const std::function<void(Level, const std::string&)>& log) {
  const std::vector<UnitInfo>& units = project.units();
  Report outline;
  std::map<std::string, size_t> counts;
  absl::Status first_failure;
  size_t made = 0;
  for (size_t i = 0; i < units.size(); ++i) {
    const auto unit = project.Outline(i, SettingsFor(settings, units[i]));
    outline.units.push_back(BlankReport(units[i], unit));
    first_failure.Update(unit.status());
    if (!unit.ok()) continue;
    ++made;
    for (const auto& [text, suggestion] : (*unit)->warnings()) {
      // A name that is set for all units need not fit each of them.
      const bool is_only = units.size() == 1;
      log(is_only || HasOwnSettings(units[i], settings) ? Level::kWarning : Level::kInfo,
          absl::StrCat(is_only ? "" : units[i].name + ": ", text, suggestion));
      if (!is_only) ++counts[text];
    }
  }
  if (made == 0) return first_failure;
  for (const auto& [text, count] : counts) {
    if (count >= made) log(Level::kWarning, text);
  }
  SourceIndex sources(settings.project_dir, project.definitions());
  AddTotals(project, settings, sources, outline);
  return outline;
}

}  // namespace seacoral
