#ifndef SEACORAL_LIB_RESULTS_REPORT_TEXT_CHANGES_H_
#define SEACORAL_LIB_RESULTS_REPORT_TEXT_CHANGES_H_

#include <string>

#include "seacoral/report.h"

namespace seacoral {

// The changed and retired tests and the stale reviews, for people. Empty if there are none.
std::string Changes(const Report& report);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_TEXT_CHANGES_H_
