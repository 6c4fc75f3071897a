#ifndef SEACORAL_LIB_RESULTS_OVERALL_TOTALS_H_
#define SEACORAL_LIB_RESULTS_OVERALL_TOTALS_H_

#include "lib/config/settings.h"
#include "lib/engine/language/project.h"
#include "lib/results/overall/source_index.h"
#include "seacoral/report.h"

namespace seacoral {

// For a report with one entry for each unit of the project: adds the fingerprints, the overall
// verdicts, the totals, and an entry for each file that could not be read. Removes the units of
// other shards.
void AddTotals(const Project& project, const Settings& settings, SourceIndex& sources,
               Report& report);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_OVERALL_TOTALS_H_
