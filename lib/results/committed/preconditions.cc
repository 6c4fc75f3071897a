#include "lib/results/committed/preconditions.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "lib/config/preconditions_file.h"
#include "lib/results/overall/source_index.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {

absl::StatusOr<std::string> AssumePreconditions(const Report& report, const Settings& settings) {
  std::vector<Precondition> preconditions;
  for (const UnitReport& unit : report.units) {
    for (const Finding& finding : unit.findings) {
      if (finding.acceptance.has_value()) continue;
      preconditions.push_back(
          {unit.entrypoint, finding.conditions, finding.trusted,
           absl::StrCat(finding.kind, " in ", FunctionOf(finding), ": ", finding.explanation)});
    }
  }
  const std::filesystem::path& file = settings.project.preconditions_file;
  SC_ASSIGN_OR_RETURN(const size_t added, AppendPreconditions(file, std::move(preconditions)));
  if (added == 0) return "there is no precondition to add";
  return absl::StrCat("added ", Count(added, "precondition"), " to ",
                      DisplayPath(file, settings.project_dir), "; review them, and generate again");
}

}  // namespace seacoral
