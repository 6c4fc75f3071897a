#ifndef SEACORAL_LIB_C_OWN_TESTS_EXECUTABLE_H_
#define SEACORAL_LIB_C_OWN_TESTS_EXECUTABLE_H_

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/own_tests/results.pb.h"
#include "lib/c/program/program.h"
#include "lib/config/settings.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// Names labels by where and what they are, which is the same in every file and unit that has them.
class LabelKeys {
 public:
  // Labels must come in their order, since a macro can make several that are alike.
  std::string Next(const pb::Label& label);

 private:
  std::map<std::string, int> repeats_;
};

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
