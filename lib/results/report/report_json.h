#ifndef SEACORAL_LIB_RESULTS_REPORT_REPORT_JSON_H_
#define SEACORAL_LIB_RESULTS_REPORT_REPORT_JSON_H_

#include <string>

#include "absl/status/statusor.h"
#include "seacoral/report.h"

namespace seacoral {

// The text of report.json, as report.proto describes it.
absl::StatusOr<std::string> ReportJson(const Report& report, bool is_indented);

// The same for its provenance alone, on one line.
std::string ProvenanceJson(const Provenance& provenance);

// Reads what ReportJson has written.
absl::StatusOr<Report> ReadReportJson(const std::string& json);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_REPORT_JSON_H_
