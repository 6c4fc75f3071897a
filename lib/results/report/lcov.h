#ifndef SEACORAL_LIB_RESULTS_REPORT_LCOV_H_
#define SEACORAL_LIB_RESULTS_REPORT_LCOV_H_

#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "lib/results/report/line_coverage.h"
#include "seacoral/report.h"

namespace seacoral {

// The tracefile. Comments give the provenance, and the labels that are proved or justified.
std::string WriteLcov(const LineCoverage& coverage, const Report& report,
                      const std::filesystem::path& project_dir);

// A table of each file's figures.
std::string WriteLcovText(const LineCoverage& coverage, const Report& report);

// Has genhtml write its pages for the tracefile, in the folder `html` beside it.
absl::Status RunGenhtml(const std::filesystem::path& tracefile, const Report& report,
                        const std::filesystem::path& scratch, int stop);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_LCOV_H_
