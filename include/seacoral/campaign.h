#ifndef SEACORAL_CAMPAIGN_H_
#define SEACORAL_CAMPAIGN_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/config.h"
#include "seacoral/report.h"

namespace seacoral {

// The values are those of logs.console-level.
enum class Level : uint8_t { kError = 1, kWarning = 2, kNotice = 3, kInfo = 4, kDebug = 5 };

// Where the search on one unit stands.
struct Progress {
  std::string entrypoint;
  uint32_t labels = 0;
  uint32_t covered = 0;
  uint32_t uncoverable = 0;
  uint32_t tests = 0;
  uint32_t findings = 0;
  double seconds = 0;
  std::vector<std::string> running;  // Analyzers.
};

// Each callback is optional. All run on the thread that called the campaign, and may call Cancel.
// Tests are reported as they are found; the final suite is reduced, shrunk and numbered anew.
struct Observer {
  std::function<void(Level, const std::string&)> on_log;
  std::function<void(const Progress&)> on_progress;  // Several times a second.
  std::function<void(const Test&)> on_test;
  std::function<void(const Finding&)> on_finding;  // Again when its grade worsens.
  std::function<void(const Label&, const Verdict&)> on_verdict;
  std::function<void(const UnitReport&)> on_unit;  // As each of several units ends.
};

// Test generation for one configuration. It never prints, exits, changes directory or handles
// signals, and it leaves no process behind. Calls must not overlap, except for Cancel.
class Campaign {
 public:
  // Checks the configuration and reads the sources. Writes nothing.
  static absl::StatusOr<std::unique_ptr<Campaign>> Create(const Config& config,
                                                          Observer observer = {});
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;
  ~Campaign();

  // The units and their labels, with no results.
  Report Labels() const;

  // Searches, starting from what the work folder and the output folder hold, and writes the latter.
  // Results are stored as they are found, so calling it again, here or in another process, resumes.
  absl::StatusOr<Report> Run();

  // Runs the output folder's tests again with no analyzer, and writes all of that folder but their
  // text. If it has none at all, those of the work folder are run.
  absl::StatusOr<Report> Replay();

  // As Replay, but changed tests take their new results, retired ones are removed, and test data
  // follows the functions that have moved. Each of `tests` is a test's name or a pattern for
  // functions; none means all. Fails if one matches none. A test that a person has worked on is
  // removed only if it is named.
  absl::StatusOr<Report> Accept(const std::vector<std::string>& tests = {});

  // Accept and Run in one.
  absl::StatusOr<Report> RunAndAccept(const std::vector<std::string>& tests = {});

  // Adds the tests to the test data, and then does as Replay. If what a test expects holds, it gets
  // the rest of its results too; if not, it is reported as changed. One that expects nothing and
  // faults becomes its finding's test. If any does not fit its function, none is added.
  absl::StatusOr<Report> AddTests(const std::vector<NewTest>& tests);

  // Adds to the review file an entry for a finding or an open label of the output folder's report.
  // `subject` is its fingerprint, or FILE:LINE if only one is there. With an approver and no
  // reason, it approves the entry that is there. The date defaults to today. Returns a line that
  // says what was entered.
  absl::StatusOr<std::string> AddReview(const std::string& subject, const Review& review);

  // Adds to the preconditions file the remedy of each PRECONDITION in the output folder's report
  // that is not accepted. Campaigns made from then on assume them. Returns a line that says what
  // was entered.
  absl::StatusOr<std::string> AssumePreconditions();

  // Writes the output folder from the stored results. Fails if the unit has changed since.
  absl::StatusOr<Report> Export();

  // Adds what PackResults gave to the output folder's tests and proofs. A test that is there
  // already keeps its expectation. Nothing counts until Replay or Run has replayed it.
  absl::Status Import(const std::string& results);

  // Makes the current call, or else the next one, end soon with what it has found.
  // Safe from any thread and from a signal handler.
  void Cancel();

  // run.output, with its default applied.
  std::filesystem::path output_folder() const;

  // The log of the last Run, Replay, Accept or Export; empty before the first.
  std::filesystem::path log_file() const;

 private:
  class Impl;
  explicit Campaign(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

// The tests and proofs of an output folder as one message, for Import on any machine that has the
// same sources.
absl::StatusOr<std::string> PackResults(const std::filesystem::path& output);

}  // namespace seacoral

#endif  // SEACORAL_CAMPAIGN_H_
