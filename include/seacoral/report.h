#ifndef SEACORAL_REPORT_H_
#define SEACORAL_REPORT_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/finding.h"
#include "seacoral/label.h"
#include "seacoral/test.h"
#include "seacoral/verdict.h"

namespace seacoral {

// How one analyzer's turn on a unit ended.
struct AnalyzerRun {
  enum class Ending : uint8_t {
    kFinished,
    kNotInstalled,  // It, or a program that it needs, is not on this machine.
    kNotLoaded,     // Its file is there, and crashed, hung or was refused as it was loaded.
    kFailed,        // It reported an error.
    kCrashed,
    kKilled,  // It hung, or broke a limit.
  };

  std::string analyzer;
  double seconds = 0;
  std::string failure;          // Empty unless it failed, crashed, hung or could not be loaded.
  bool is_unavailable = false;  // It did not run at all; `failure` says what it needs.
  Ending ending = Ending::kFinished;
};

// Something that was guessed of a unit's inputs. It guides tests, and no proof assumes it.
struct Inference {
  std::string text;
  std::string key;    // The option that would state it, if there is one.
  std::string value;  // An item for that option.
};

// A moment at which an analyzer decided labels.
struct Advance {
  double seconds = 0;  // Of search on the unit, over all runs since it last changed.
  std::string analyzer;
  uint32_t labels = 0;
  std::vector<uint32_t> decided;  // Their ids, unless an earlier release stored it.
};

// The results for one entry point.
struct UnitReport {
  // NAME, or FILE:NAME where several functions have the name. Empty for a file that cannot be read.
  std::string entrypoint;
  std::string file;
  uint32_t line = 0;
  std::string failure;  // Empty unless the unit has no results; then why.
  std::vector<Label> labels;
  std::vector<Verdict> verdicts;  // One for each label, in the same order.
  std::vector<Test> tests;
  std::vector<Finding> findings;  // Worst grade first.
  std::vector<Contradiction> contradictions;
  std::vector<AnalyzerRun> analyzers;
  std::vector<Inference> inferences;
  std::vector<Advance> timeline;
  // What the code that it reaches uses: "array", "struct" (or union), "float", "loop".
  std::vector<std::string> features;
};

// One function's labels under one criterion, each counted once however many units have it. It is
// covered if any unit covers it. It is uncoverable if proved so from its own function, or from
// every caller of a static one.
struct Total {
  std::string file;
  std::string function;
  std::string criterion;
  uint32_t covered = 0;
  uint32_t uncoverable = 0;
  uint32_t unknown = 0;
  uint32_t justified = 0;  // Of the unknown ones.
};

// How far some labels are covered. Gates and reports all use this figure.
struct Coverage {
  void Add(const Total& total);
  void Add(const Verdict& verdict);  // By its overall kind.
  size_t labels() const { return covered + uncoverable + justified + open; }
  // Proved and justified labels do not count, and with no others it is 100.
  double percent() const { return open == 0 ? 100 : 100.0 * covered / (covered + open); }

  size_t covered = 0;
  size_t uncoverable = 0;
  size_t justified = 0;
  size_t open = 0;
};

// A test of an earlier run whose results are different now. The suite keeps the old ones.
struct ChangedTest {
  std::string entrypoint;
  std::string name;
  std::vector<std::string> inputs;
  std::vector<std::string> expected;  // Only what differs.
  std::vector<std::string> actual;
  TestCase data;  // With all the results that the suite expects.
  TestCase now;   // With those that it has now; none if it does not end cleanly.
};

// A test of an earlier run that cannot be run any more.
struct RetiredTest {
  std::string entrypoint;
  std::string name;
  std::string reason;
  std::vector<std::string> requirements;
  TestCase data;
};

// An entry of the review file that no longer applies.
struct StaleReview {
  std::string place;  // FILE:LINE of the entry.
  std::string subject;
  std::string reason;
};

// What the results were made from.
struct Provenance {
  struct Source {
    std::string file;
    std::string sha256;
    std::vector<std::string> flags;  // None for a header.
  };

  std::vector<std::string> tools;  // Each with its version.
  std::string data_model;
  std::vector<std::string> criteria;
  std::vector<Source> sources;  // The files that were given, and the headers that define functions.
  std::string target;           // The machines that the code is for; empty for the host.
};

// A mutant, or small change to the code, that no test notices.
struct Survivor {
  std::string file;
  uint32_t line = 0;
  std::string function;
  std::string before;  // The line as it is,
  std::string after;   // and with the change.
};

// How many mutants the generated tests notice, each counted once however many units reach it.
struct MutationScore {
  size_t counted() const { return noticed + survivors.size(); }
  // With no mutants it is 100.
  double percent() const { return survivors.empty() ? 100 : 100.0 * noticed / counted(); }

  uint32_t noticed = 0;
  uint32_t equivalent = 0;          // Proved to change nothing, and not counted.
  std::vector<Survivor> survivors;  // By file and line.
};

struct Report {
  std::vector<UnitReport> units;
  std::vector<Total> totals;     // By file and line.
  bool cancelled = false;        // The search was cut short; what it had found is here.
  std::filesystem::path output;  // The folder with the suite and report.json, if written.
  std::vector<ChangedTest> changed;
  std::vector<RetiredTest> retired;
  std::vector<StaleReview> stale_reviews;
  Provenance provenance;
  std::vector<std::filesystem::path> documents;  // The other reports that were written.
  std::vector<RetiredTest> removed;              // From the test data, by this call.
  std::optional<MutationScore> mutation;         // Unless mutants were not tried.
};

// Reads a report.json, of this release or an earlier one. Paths and inferences' keys are not in it.
absl::StatusOr<Report> LoadReport(const std::filesystem::path& file);

// The same from the file's text.
absl::StatusOr<Report> ParseReport(const std::string& json);

// The text of report.json.
absl::StatusOr<std::string> ToJson(const Report& report);

// By criterion.
std::map<std::string, Coverage> CoverageOf(const Report& report);

// Several units may run into one finding. This points, into the report, at the worst of them.
struct MergedFinding {
  const Finding* finding = nullptr;
  const UnitReport* unit = nullptr;
};

// Each finding once, by fingerprint, in source order.
std::vector<MergedFinding> MergeFindings(const Report& report);

// What lies between two reports. Findings and labels are matched by fingerprint and listed once.
struct Comparison {
  std::vector<Finding> new_findings;  // Those too that have become defects.
  std::vector<Finding> gone_findings;
  // Open is unknown overall, and not justified. A label that the baseline lacks was not open.
  std::vector<Label> newly_open;
  std::vector<Label> no_longer_open;
};

Comparison Compare(const Report& baseline, const Report& report);

}  // namespace seacoral

#endif  // SEACORAL_REPORT_H_
