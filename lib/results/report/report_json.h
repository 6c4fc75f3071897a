#ifndef SEACORAL_LIB_RESULTS_REPORT_REPORT_JSON_H_
#define SEACORAL_LIB_RESULTS_REPORT_REPORT_JSON_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "seacoral/report.h"

namespace seacoral {

// The page gets one line, and no data of tests, since it shows their C.
enum class JsonFor : uint8_t { kFile, kPage };

// The text of report.json, as report.proto describes it.
absl::StatusOr<std::string> ReportJson(const Report& report, JsonFor reader);

// The same for its provenance alone, on one line.
std::string ProvenanceJson(const Provenance& provenance);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_REPORT_JSON_H_
