#ifndef SEACORAL_LIB_RESULTS_COMMITTED_TEST_DATA_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_TEST_DATA_H_

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/language/project.h"
#include "lib/engine/store/record.pb.h"
#include "lib/results/committed/test_file.h"

namespace seacoral {

// The folder of tests as text, as a whole. Nothing on disk changes until Write.
class TestData {
 public:
  // The tests of a function that the sources no longer have.
  struct Orphan {
    TestFile tests;
    std::string file;        // The source that had the function, if it is still among them.
    bool is_chosen = false;  // The run is of the part of the project that had it.
  };

  // Reads every file, so that a malformed one stops the run before it starts. The settings must
  // outlive it.
  static absl::StatusOr<TestData> Survey(const Project& project, const Settings& settings);

  const std::set<std::string>& stems() const { return stems_; }
  const std::map<std::string, Orphan>& orphans() const { return orphans_; }  // By stem.
  // Those that have test data, and whose sources are still there but not among the project's.
  const std::set<std::string>& functions_not_given() const { return functions_not_given_; }
  // The records of analyzers whose proofs a test of any function has shown to be wrong.
  const std::vector<pb::Record>& refutations() const { return refutations_; }

  std::vector<std::string> UnchosenOrphans() const;  // Their stems.
  std::filesystem::path FileOf(const std::string& stem, const std::string& extension) const;

  // Says that the orphan's function has been found. Its files move to the stem `to`, if it differs.
  void Adopt(const std::string& stem, const std::string& to);

  // Lists each test of the chosen orphans in the report, as retired or as removed.
  void RetireOrphans(const Project& project,
                     const std::function<Consent(const UnitInfo&, const std::string&)>& consent,
                     Report& report);

  // Gives a function's test data or proofs this text.
  void Set(const std::string& stem, const std::string& extension, std::string text);

  // Makes the changes. Each step leaves every test in some file, in case the run is killed.
  absl::Status Write(const Renames& renames) const;

 private:
  explicit TestData(const Settings& settings) : settings_(&settings) {}

  void NoteIfOrphan(const Project& project, const std::string& stem, TestFile tests);

  const Settings* settings_;
  std::set<std::string> stems_;
  std::map<std::string, Orphan> orphans_;
  std::set<std::string> functions_not_given_;
  std::vector<pb::Record> refutations_;
  std::map<std::string, std::string> moves_;  // The new stems, by the old.
  std::map<std::filesystem::path, std::string> texts_;
  std::vector<std::string> emptied_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_TEST_DATA_H_
