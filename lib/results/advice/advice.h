#ifndef SEACORAL_LIB_RESULTS_ADVICE_ADVICE_H_
#define SEACORAL_LIB_RESULTS_ADVICE_ADVICE_H_

#include "lib/config/settings.h"
#include "lib/engine/language/project.h"
#include "seacoral/report.h"

namespace seacoral {

// Gives each unknown label its advice, and the reason that holds once all tests are taken together.
// Gives each finding its command. The report must have its totals and reviews.
void AddAdvice(const Project& project, const Settings& settings, Report& report);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_ADVICE_ADVICE_H_
