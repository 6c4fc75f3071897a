#include "seacoral/report.h"

#include "absl/strings/str_cat.h"
#include "lib/results/report/report_json.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "seacoral/config.h"

namespace seacoral {

absl::StatusOr<Report> LoadReport(const std::filesystem::path& file) {
  SC_ASSIGN_OR_RETURN(const std::string json, ReadFile(file));
  absl::StatusOr<Report> report = ReadReportJson(json);
  if (report.ok()) return report;
  return absl::InvalidArgumentError(
      absl::StrCat(file.string(), " is not a report of SeaCoral's: ", report.status().message()));
}

absl::StatusOr<std::string> ToJson(const Report& report) { return ReportJson(report, Version()); }

}  // namespace seacoral
