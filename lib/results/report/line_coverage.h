#ifndef SEACORAL_LIB_RESULTS_REPORT_LINE_COVERAGE_H_
#define SEACORAL_LIB_RESULTS_REPORT_LINE_COVERAGE_H_

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "lib/results/overall/source_index.h"

namespace seacoral {

// How often running a suite reaches each part of one file.
struct FileCoverage {
  using Branch = std::tuple<uint32_t, uint32_t, uint32_t>;  // Line, condition on it, outcome.

  std::map<uint32_t, uint64_t> lines;
  std::map<std::string, std::pair<uint32_t, uint64_t>> functions;  // Its line, and its calls.
  std::map<Branch, uint64_t> branches;
};

using LineCoverage = std::map<std::string, FileCoverage>;  // By file, as results name it.

// Builds the parts, which are by their folder, with Clang's source-based coverage, and runs them,
// contained. `troubles` gets a line if they do not build or pass.
absl::StatusOr<LineCoverage> MeasureSuites(const Project& project,
                                           const std::map<std::string, SuiteParts>& parts,
                                           const Settings& settings,
                                           const std::filesystem::path& scratch,
                                           const SourceIndex& sources, int stop,
                                           std::vector<std::string>& troubles);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_LINE_COVERAGE_H_
