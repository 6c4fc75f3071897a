#ifndef SEACORAL_LIB_C_EXPORT_BUILD_FILES_H_
#define SEACORAL_LIB_C_EXPORT_BUILD_FILES_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace seacoral {

// How one unit's C suite is built. Paths are relative to its folder, or absolute.
struct Recipe {
  using Words = std::vector<std::string>;

  std::string name;                    // An identifier.
  std::string subfolder;               // Of the output folder.
  std::map<std::string, Words> tests;  // The names of each program's tests.
  Words findings;                      // Programs.
  Words sources;                       // Linked with each. Like programs, they are NAME.c.
  Words flags;
  std::map<std::string, Words> own_flags;  // Of the sources that have others.
  Words link_flags;
  Words replaced;
  Words support;  // Files of the folder seacoral,
  Words runner;   // and those for the covering tests alone.
  Words runner_link_flags;
  Words support_flags;
};

using BuildFiles = std::map<std::string, std::string>;

// The unit's Makefile and CMakeLists.txt.
absl::StatusOr<BuildFiles> WriteBuildFiles(const Recipe& recipe);

// Those that join the suites of these subfolders.
BuildFiles WriteProjectBuildFiles(const std::vector<std::string>& subfolders);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_BUILD_FILES_H_
