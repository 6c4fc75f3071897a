#include "lib/engine/pass/languages.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {

absl::StatusOr<std::optional<Tool>> FindSupplier(const Settings& settings,
                                                 const std::vector<Tool>& tools) {
  const Settings::Paths& files = settings.project.files;
  for (const Tool& tool : tools) {
    const auto is_its = [&](const std::filesystem::path& file) {
      return std::ranges::count(tool.file_endings, file.extension().string()) > 0;
    };
    if (std::ranges::none_of(files, is_its)) continue;
    const std::string& language = tool.languages[0];
    if (const auto other = std::ranges::find_if_not(files, is_its); other != files.end()) {
      return absl::InvalidArgumentError(
          absl::StrCat("project.files: ", Quoted(other->filename().string()), " is not ", language,
                       ", and one run takes one language"));
    }
    if (!tool.unavailable.empty()) {
      return absl::FailedPreconditionError(absl::StrCat("the sources are ", language, ", and ",
                                                        Quoted(tool.name),
                                                        " is unavailable: ", tool.unavailable));
    }
    return tool;
  }
  return std::nullopt;
}

absl::StatusOr<Plan> PlanFor(const Settings& settings, const std::optional<Tool>& supplier,
                             std::vector<Tool> tools) {
  const std::string language = supplier.has_value() ? supplier->languages[0] : "c";
  // One that did not load has named no language.
  const auto is_foreign = [&](const Tool& tool) {
    return !tool.languages.empty() && std::ranges::count(tool.languages, language) == 0;
  };
  for (Tool& tool : tools) {
    if (is_foreign(tool)) tool.unavailable = "it does not handle the language " + Quoted(language);
  }
  SC_ASSIGN_OR_RETURN(Plan plan, MakePlan(settings.run.strategy, settings.run.tools, tools));
  std::erase_if(plan.missed, is_foreign);
  return plan;
}

}  // namespace seacoral
