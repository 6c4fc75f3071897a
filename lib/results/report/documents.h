#ifndef SEACORAL_LIB_RESULTS_REPORT_DOCUMENTS_H_
#define SEACORAL_LIB_RESULTS_REPORT_DOCUMENTS_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/results/overall/source_index.h"
#include "lib/results/report/line_coverage.h"
#include "seacoral/report.h"

namespace seacoral {

// All that the documents of --report are made from.
struct Material {
  using Code = std::map<std::string, std::map<std::string, std::string>>;  // By unit, then by test.

  const Report& report;
  std::string title;
  SourceIndex& sources;
  const Code& code;
  const LineCoverage* measured = nullptr;       // If the suite was run for that.
  std::map<std::string, std::string> messages;  // The sanitizers', by the finding's command.
  std::string arguments;                        // As CommandArguments gives them.
};

// Each gives the text of one file.
absl::StatusOr<std::string> WriteHtml(const Material& material);
absl::StatusOr<std::string> WriteSarif(const Material& material);
absl::StatusOr<std::string> WriteJunit(const Material& material);
absl::StatusOr<std::string> WriteCobertura(const Material& material);
absl::StatusOr<std::string> WriteTrace(const Material& material);

struct Document {
  const char* name;
  absl::StatusOr<std::string> (*write)(const Material&);
};

inline constexpr Document kDocuments[] = {{"index.html", WriteHtml},
                                          {"findings.sarif", WriteSarif},
                                          {"junit.xml", WriteJunit},
                                          {"cobertura.xml", WriteCobertura},
                                          {"trace.csv", WriteTrace}};

// One test of one requirement.
struct TraceRow {
  std::string requirement;
  std::string test;
  std::string entrypoint;
  std::string file;
  std::string result;  // "passed", "changed", "finding" or "retired".

  auto operator<=>(const TraceRow&) const = default;
};

// In order of requirement.
std::vector<TraceRow> TraceOf(const Report& report);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_DOCUMENTS_H_
