#ifndef SEACORAL_LIB_RESULTS_OVERALL_SOURCE_INDEX_H_
#define SEACORAL_LIB_RESULTS_OVERALL_SOURCE_INDEX_H_

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "lib/engine/language/project.h"
#include "seacoral/report.h"

namespace seacoral {

// What functions and their files were called before a move.
struct OldNames {
  using Function = std::pair<std::string, std::string>;  // Its file and its name.

  std::string FileOf(const Function& function) const;

  std::map<std::string, std::string> functions;  // By their new names.
  std::map<Function, std::string> files;
};

// Where the project's functions stand, and the text of their files.
class SourceIndex {
 public:
  // Files are as results name them. The definitions must outlive it.
  SourceIndex(std::filesystem::path project_dir, const Definitions& definitions)
      : project_dir_(std::move(project_dir)), definitions_(definitions) {}

  const std::filesystem::path& project_dir() const { return project_dir_; }
  const FunctionSpan* Find(const std::string& file, const std::string& function) const;

  // Without their ends. None if the file cannot be read.
  const std::vector<std::string>& Lines(const std::string& file);

  // Gives each label and finding its fingerprint, or the one that it had under the old names.
  void Fingerprint(Report& report, const OldNames& old = {});

  // That of the function's definition under the old names; "none" if there is no such function.
  std::string DigestOf(const std::string& file, const std::string& function,
                       const OldNames& old = {}) const;

 private:
  std::string Identity(const Finding& finding, const OldNames& old);

  std::filesystem::path project_dir_;
  const Definitions& definitions_;
  std::map<std::string, std::vector<std::string>> lines_;
};

// The function that a finding is in.
std::string FunctionOf(const Finding& finding);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_OVERALL_SOURCE_INDEX_H_
