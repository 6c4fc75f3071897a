#ifndef SEACORAL_LIB_RESULTS_COMMITTED_SUITE_FOLDER_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_SUITE_FOLDER_H_

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "absl/status/status.h"
#include "lib/engine/language/project.h"

namespace seacoral {

// What a run has exported.
struct NewSuites {
  bool Has(const std::string& stem) const { return parts.contains(stem) || folders.contains(stem); }
  void Add(NewSuites more);
  std::map<std::string, SuiteParts> PartsByFolder() const;

  OutputFiles files;
  std::set<std::string> folders;            // Of the single suites among the files.
  std::map<std::string, SuiteParts> parts;  // By stem.
};

// The suites of the output folder. A function that has test data is in the joined suite of its
// source, or has a single one in the folder of its stem. The single suite of a function that is the
// only one lies in the output folder itself. A run writes those of its own units anew, and leaves
// the others as they are.
class SuiteFolder {
 public:
  using Stems = std::set<std::string>;

  explicit SuiteFolder(std::filesystem::path folder);

  // Whether an earlier run has written a suite for the stem, whose sources are still there.
  bool HasUsable(const std::string& stem) const;

  // Adds the files of the joined suites. One that would lose the tests of any `living` function
  // stays as it is, and no longer counts for the `changed` ones, whose tests it does not have.
  absl::Status Join(const Project& project, const Settings& settings,
                    const std::filesystem::path& scratch, const Stems& living, const Stems& changed,
                    NewSuites& suites) const;

  // After Join. `stems` have test data.
  absl::Status Write(const Project& project, NewSuites suites, const Stems& stems) const;

 private:
  std::string JoinedMakefile(const std::string& folder, const OutputFiles& fresh = {}) const;
  bool IsAtTop(const std::string& stem) const;
  absl::Status KeepTopSuite(OutputFiles& files) const;

  const std::filesystem::path folder_;
  const std::set<std::string> files_;
  std::string top_makefile_;  // Of the suite in the output folder itself, if there is one.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_SUITE_FOLDER_H_
