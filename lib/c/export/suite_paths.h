#ifndef SEACORAL_LIB_C_EXPORT_SUITE_PATHS_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_PATHS_H_

#include <filesystem>
#include <string>
#include <vector>

namespace seacoral {

// How a suite names the user's files. Within a project paths are relative, so that it can be moved
// with its suite.
struct SuitePaths {
  // For a file in this subfolder of the output folder.
  std::string From(const std::filesystem::path& subfolder, const std::filesystem::path& file) const;
  // For a compiler that runs in the output folder.
  std::vector<std::string> Rebased(const std::vector<std::string>& flags) const;

  std::filesystem::path project;
  std::filesystem::path output;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_SUITE_PATHS_H_
