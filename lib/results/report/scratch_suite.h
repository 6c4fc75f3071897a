#ifndef SEACORAL_LIB_RESULTS_REPORT_SCRATCH_SUITE_H_
#define SEACORAL_LIB_RESULTS_REPORT_SCRATCH_SUITE_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "lib/engine/language/project.h"
#include "lib/support/process.h"

namespace seacoral {

// A copy of the exported suite in a scratch folder, for reports that need it to run.
class ScratchSuite {
 public:
  // `parts` is by the suite's folder. A readable `stop` cancels each later call.
  static absl::StatusOr<ScratchSuite> Write(const Project& project,
                                            const std::map<std::string, SuiteParts>& parts,
                                            Settings settings, const std::filesystem::path& scratch,
                                            int stop);

  const Settings& settings() const { return settings_; }  // With the copy as the output folder.
  const std::vector<std::string>& folders() const { return folders_; }

  // Builds as much as it can of the goal `check` or `findings`, with Clang, and runs nothing.
  absl::Status Build(const std::string& goal, const std::string& flags) const;
  std::vector<std::string> Programs(const std::string& goal, const std::string& folder) const;
  // An error if it does not end well.
  absl::Status Run(const Command& command) const;

 private:
  Settings settings_;
  std::vector<std::string> folders_;
  int stop_ = -1;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_SCRATCH_SUITE_H_
