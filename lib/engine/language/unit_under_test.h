#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_UNIT_UNDER_TEST_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_UNIT_UNDER_TEST_H_

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/language/mutant_judge.h"
#include "lib/engine/language/notation.h"
#include "lib/engine/language/replayer.h"
#include "lib/engine/language/suite.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

struct Warning {
  std::string text;
  std::string suggestion;  // Follows the text. It may differ between units with the same warning.
};

// One unit under test, in whatever language: its labels, its replay and its export.
class UnitUnderTest {
 public:
  virtual ~UnitUnderTest() = default;

  virtual const pb::Unit& unit() const = 0;

  // For the user, such as a pointer name that matches nothing.
  virtual std::vector<Warning> warnings() const { return {}; }
  // Those that only show once the unit is made in full, and so are not in its outline.
  virtual std::vector<std::string> late_warnings() const { return {}; }

  // The replayer keeps builds in `cache`, which lasts from run to run, and runs code in `scratch`.
  // It gives up building, with kCancelled, when the descriptor `stop` becomes readable.
  virtual std::unique_ptr<Replayer> MakeReplayer(const std::filesystem::path& cache,
                                                 const std::filesystem::path& scratch,
                                                 int stop) const = 0;

  // The same for a unit of mutants, and null for any other.
  virtual std::unique_ptr<MutantJudge> MakeMutantJudge(const std::filesystem::path& /*cache*/,
                                                       const std::filesystem::path& /*scratch*/,
                                                       int /*stop*/) const {
    return nullptr;
  }

  virtual std::unique_ptr<Notation> MakeNotation() const = 0;

  // Tests in another tool's format that the settings name, with their analyzer and inputs only.
  virtual absl::StatusOr<std::vector<pb::Test>> GivenTests(
      const std::filesystem::path& /*scratch*/, int /*stop*/,
      std::vector<std::string>& /*warnings*/) const {
    return std::vector<pb::Test>();
  }

  // For the folder run.output.
  virtual absl::StatusOr<Suite> Export(SuiteContents contents,
                                       const std::filesystem::path& scratch) const = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_UNIT_UNDER_TEST_H_
