#ifndef SEACORAL_LIB_API_PASS_H_
#define SEACORAL_LIB_API_PASS_H_

#include "absl/status/statusor.h"
#include "lib/api/output_folder.h"
#include "lib/api/project.h"
#include "lib/api/work_folder.h"
#include "lib/campaign/search.h"
#include "lib/lifecycle/keeper.h"
#include "lib/report/documents.h"
#include "seacoral/campaign.h"

namespace seacoral {

// One thing to do to every unit of a project.
struct Pass {
  const Project& project;
  const Settings& settings;
  const Plan& plan;
  Provers& provers;
  Purpose purpose = Purpose::kSearch;
  // For a replay: whether a changed or retired test gives way. Optional.
  std::function<bool(const UnitInfo&, const std::string& test)> accepts;
  const Observer& observer;  // Called on the caller's thread only.
  WorkFolder& folder;
  int cancel = -1;  // An event descriptor.
};

struct PassResults {
  Report report;
  OutputFiles files;
  OutputFiles test_data;  // What is to be different. No manifest lists it, so it is never removed.
  Material::Code code;
  std::vector<std::string> folders;       // Of the units that have results.
  std::vector<std::string> kept_folders;  // Of units with no new results. They stay as they are.
  bool has_output = false;
};

// With several units, one that fails has a report that says why, and the others go on.
absl::StatusOr<PassResults> RunPass(const Pass& pass);

// The settings with the [function."PATTERN"] tables that match the unit applied.
Settings SettingsFor(const Settings& settings, const UnitInfo& unit);

// The unit's labels with no verdicts, or why it cannot be made.
UnitReport BlankReport(const UnitInfo& unit,
                       const absl::StatusOr<std::unique_ptr<Subject>>& subject);

// Adds the totals, fingerprints, and a report for each file that could not be read. Removes the
// units of other shards.
void Complete(const Project& project, const Settings& settings, SourceIndex& sources,
              Report& report);

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_PASS_H_
