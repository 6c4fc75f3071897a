#ifndef SEACORAL_LIB_C_EXPORT_BUILD_FILES_H_
#define SEACORAL_LIB_C_EXPORT_BUILD_FILES_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lib/c/program/machine.h"
#include "lib/engine/language/suite.h"

namespace seacoral {

// How one program is built. Paths are relative to the output folder, or absolute.
struct Recipe {
  using Words = std::vector<std::string>;

  struct File {
    std::string path;
    Words flags;
    Words replaced;             // Functions whose bodies are taken out of a copy.
    bool is_rewritten = false;  // By target_tokens.awk, in a copy.
  };

  std::vector<File> files;  // The first has the tests, and gives the program its name.
  Words link_flags;
  Machine machine;
  bool has_findings = false;
};

// The folder's parts of the Makefile and of CMakeLists.txt.
absl::Status AddBuildFiles(const std::string& folder, const std::vector<Recipe>& recipes,
                           OutputFiles& files);

// The CMakeLists.txt that joins these suites.
OutputFiles WriteCMakeLists(const SuiteList& suites);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_BUILD_FILES_H_
