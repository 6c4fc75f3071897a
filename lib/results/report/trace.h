#ifndef SEACORAL_LIB_RESULTS_REPORT_TRACE_H_
#define SEACORAL_LIB_RESULTS_REPORT_TRACE_H_

#include <string>
#include <vector>

#include "seacoral/report.h"

namespace seacoral {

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

#endif  // SEACORAL_LIB_RESULTS_REPORT_TRACE_H_
