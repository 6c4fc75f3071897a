#ifndef SEACORAL_LIB_RESULTS_COMMITTED_SUITE_FOLDER_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_SUITE_FOLDER_H_

#include <filesystem>
#include <set>
#include <string>

#include "absl/status/status.h"
#include "lib/engine/language/project.h"

namespace seacoral {

// The suites of the output folder: one for each function that has test data, in the folder of its
// stem. A run writes those of its own units anew, and leaves the others as they are. The suite of a
// function that is the only one lies in the output folder itself.
class SuiteFolder {
 public:
  explicit SuiteFolder(std::filesystem::path folder);

  // Whether an earlier run has written a suite for the stem, whose sources are still there.
  bool HasUsable(const std::string& stem) const;

  // `files` hold the new suites of `written`, which are subfolders. `stems` have test data.
  absl::Status Write(const Project& project, OutputFiles files,
                     const std::set<std::string>& written,
                     const std::set<std::string>& stems) const;

 private:
  bool IsAtTop(const std::string& stem) const;
  absl::Status KeepTopSuite(OutputFiles& files) const;

  const std::filesystem::path folder_;
  const std::set<std::string> files_;
  std::string top_makefile_;  // Of the suite in the output folder itself, if there is one.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_SUITE_FOLDER_H_
