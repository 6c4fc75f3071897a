#ifndef SEACORAL_LIB_ENGINE_PASS_PASS_H_
#define SEACORAL_LIB_ENGINE_PASS_PASS_H_

#include <functional>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "lib/engine/campaign/search.h"
#include "lib/engine/language/project.h"
#include "lib/engine/store/work_folder.h"
#include "seacoral/campaign.h"

namespace seacoral {

// One round of work on some units of a project. Units run side by side, and share the time.
struct Pass {
  const Project& project;
  const Settings& settings;
  const Plan& plan;
  Provers& provers;
  std::vector<size_t> units;  // Those to work on, callees first.
  const Observer& observer;   // Called on the caller's thread only.
  WorkFolder& folder;
  int cancel = -1;  // An event descriptor.
};

// One unit of a pass, ready to be searched or replayed.
struct UnitTask {
  size_t index = 0;  // In the project.
  const UnitUnderTest& unit;
  Job& job;
  bool is_cancelled = false;
  bool is_skipped = false;  // It is one of many, and no time is left for it.
  // If not null: given the results of a search, it says whether the unit will have a second task,
  // which then concludes it. That one searches again only if its job has late seeds.
  std::function<bool(const Results&)> is_put_off;
  bool is_second = false;
};

// Called on several threads at once.
using UnitWork = std::function<absl::StatusOr<Results>(const UnitTask&)>;

// The report has an entry for each unit of the project. With several units, one that fails has an
// entry that says why, and the others go on.
absl::StatusOr<Report> RunPass(const Pass& pass, const UnitWork& work);

// Whether the unit belongs to the shard that the settings name.
bool IsInShard(size_t unit, const Settings& settings);

// The settings with the [function."PATTERN"] tables that match the unit applied.
Settings SettingsFor(const Settings& settings, const UnitInfo& unit);

// The unit's labels with no verdicts, or why it cannot be made.
UnitReport BlankReport(const UnitInfo& unit,
                       const absl::StatusOr<std::unique_ptr<UnitUnderTest>>& made);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_PASS_PASS_H_
