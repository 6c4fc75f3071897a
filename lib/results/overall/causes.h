#ifndef SEACORAL_LIB_RESULTS_OVERALL_CAUSES_H_
#define SEACORAL_LIB_RESULTS_OVERALL_CAUSES_H_

#include <vector>

#include "seacoral/report.h"

namespace seacoral {

// Makes one of the findings of a unit that have one cause: the first, with the others in its
// `also`. Those that are accepted stay apart from those that are not.
void JoinByCause(Report& report);

// The finding, and those in its `also`.
std::vector<const Finding*> PlacesOf(const Finding& finding);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_OVERALL_CAUSES_H_
