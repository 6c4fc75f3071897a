#ifndef SEACORAL_LIB_C_OWN_TESTS_EXECUTABLE_H_
#define SEACORAL_LIB_C_OWN_TESTS_EXECUTABLE_H_

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/own_tests/results.pb.h"
#include "lib/c/program/program.h"
#include "lib/config/settings.h"

namespace seacoral {

// One of the user's tests, linked with the labelled sources that it uses.
struct OwnExecutable {
  std::filesystem::path path;
  // By the executable's own numbers: the key of each label, which is empty for 0,
  std::vector<std::string> labels;
  // and each function with a block for each of its parameters and globals, as yet only named.
  std::vector<pb::Snapshot> functions;
  UnitCode recipe;
};

// Builds tests against the project's sources, which it reads once. A test is labelled as a source
// is, so that the code that it includes counts as well as the code that it calls.
class OwnTestBuilder {
 public:
  // `unit` is any unit of the project, for the options that it shares with all.
  static absl::StatusOr<OwnTestBuilder> Read(const Settings& settings, const UnitCode& unit);

  absl::StatusOr<OwnExecutable> Build(const std::filesystem::path& test,
                                      const std::filesystem::path& cache, int stop);

 private:
  absl::StatusOr<SourceFile> ReadTest(const std::filesystem::path& test) const;

  ProgramOptions options_;
  UnitCode common_;
  Program program_;  // Its first file is the test, whose definitions so come before all others.
  std::set<std::string> labelled_;  // Each function of the sources, as the digest of its labels.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_OWN_TESTS_EXECUTABLE_H_
