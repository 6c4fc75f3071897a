#ifndef SEACORAL_LIB_RESULTS_COMMITTED_COMMITTED_TESTS_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_COMMITTED_TESTS_H_

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/campaign/search.h"
#include "lib/results/committed/run_comparison.h"
#include "lib/results/committed/test_file.h"
#include "seacoral/report.h"

namespace seacoral {

enum class Purpose : uint8_t {
  kSearch,
  kReplay,  // Only the tests of the text are run.
  kExport,
  kRefresh,  // As kExport, but it replays whatever the store does not have just as the text does.
};

// Holds one unit to the tests that the output folder has as text. The store is only a cache of
// these: they keep their names, inputs and expected results until someone accepts a change.
class CommittedTests {
 public:
  struct Policy {
    Purpose purpose = Purpose::kSearch;
    std::string stem;  // The name of the unit's files in the folder of test data.
    Renames renames;
    std::set<std::string> tested_elsewhere;  // Functions with test data, of sources not given.
    // In a replay, a unit with no test data runs the store's tests.
    bool falls_back_on_store = false;
    // Asked once of each test that has changed or is retired. Optional.
    std::function<Consent(const std::string& name)> consent;
    // The unit under other call settings.
    std::function<absl::StatusOr<ReplaySetup>(const CallSettings&)> setup_for;
  };

  struct Settlement {
    std::map<uint32_t, std::string> names;                         // By id.
    std::map<std::string, std::vector<std::string>> requirements;  // By name.
    std::map<std::string, std::vector<std::string>> notices;       // The same.
    // The tests that need other settings than the unit's. They count for no label.
    std::map<CallSettings, std::vector<pb::Test>> set_apart;
    std::map<std::string, std::string> files;  // The new text of test data, by extension.
    std::vector<ChangedTest> changed;
    std::vector<RetiredTest> retired;
    std::vector<RetiredTest> removed;
  };

  // The job and the notation must outlive it.
  CommittedTests(Job& job, const Notation& notation, Policy policy);

  // Before the job: pins the tests of the text, and brings the store in line with it. `given` are
  // more tests to replay. Returns whether the store's tests now await a replay.
  absl::StatusOr<bool> Load(const std::vector<pb::Test>& given);

  bool has_text() const { return file_.exists(); }

  // After the job: names the tests, and gives the committed ones their old expectations. It also
  // adds to the suite those that replay has not kept, such as one that now faults.
  absl::StatusOr<Settlement> Settle(Results& results);

 private:
  struct Entry {
    bool runs_with_unit() const { return misfit.empty() && !apart; }

    StoredTest stored;
    pb::Test test;
    std::string misfit;                 // Why it cannot be run, if it cannot.
    std::optional<CallSettings> apart;  // What it is run under, if not the unit's settings.
  };

  std::filesystem::path Path(const char* extension) const;
  absl::Status ReadEntries();
  absl::Status CheckCalleesAreGiven() const;
  absl::Status Place(Entry& entry);
  absl::Status SetApart(Entry& entry, bool only_if_unchanged);
  bool IsCurrent(const History& stored) const;
  History Import(const History& stored, const std::vector<pb::Test>& given);

  bool Searches() const { return policy_.purpose == Purpose::kSearch; }
  bool IsForgotten(const Entry& entry) const { return starts_clean_ && !entry.stored.is_personal; }
  Consent ConsentFor(const Entry& entry) const;
  const pb::Test* FindRun(const Entry& entry, const Results& results) const;
  absl::Status SettleCovering(Entry& entry, Results& results);
  absl::Status SettleFinding(const Entry& entry, const Results& results);
  void Accept(const Entry& entry, const RunComparison& run, Consent consent,
              const Results& results);
  void Retire(const Entry& entry, const std::string& reason, Consent consent);
  void Remove(const Entry& entry, const std::string& reason);
  bool TakeOutForTitle(const Entry& entry, const pb::Test& test);
  absl::Status Enter(const pb::Test& test, const std::string& shows, const Results& results);
  absl::Status AddFiles();

  Job& job_;
  const ReplaySetup setup_;
  const Policy policy_;
  const std::string code_;
  const bool starts_clean_;
  TestFile file_;
  std::vector<Entry> entries_;
  std::vector<pb::Record> conclusions_;
  std::vector<pb::Test> set_aside_;  // The store's tests that this job is not to run.
  Settlement settlement_;
  uint32_t last_id_ = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_COMMITTED_TESTS_H_
