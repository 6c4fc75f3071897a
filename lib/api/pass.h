#ifndef SEACORAL_LIB_API_PASS_H_
#define SEACORAL_LIB_API_PASS_H_

#include "absl/status/statusor.h"
#include "lib/api/moves.h"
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
  // What the user has said of a changed or retired test. Optional.
  std::function<Consent(const UnitInfo&, const std::string& test)> consent;
  const TestData& data;
  const Moves& moves;
  std::vector<size_t> units;  // Those to work on, callees first.
  const Observer& observer;   // Called on the caller's thread only.
  WorkFolder& folder;
  int cancel = -1;  // An event descriptor.
};

// Whether the test data of a function that has moved goes with it. A replay only reads.
inline bool MovesTestData(const Pass& pass) {
  return pass.purpose == Purpose::kSearch || pass.consent;
}

// The units of the shard that the settings name, callees first.
std::vector<size_t> UnitsOfShard(const Project& project, const Settings& settings);

struct PassResults {
  Report report;
  OutputFiles files;
  // The test data that is to be different, by stem and then by extension.
  std::map<std::string, std::map<std::string, std::string>> test_data;
  Material::Code code;
  std::set<std::string> folders;  // Of the suites among the files.
  std::set<size_t> settled;       // The units whose tests have been judged.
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
