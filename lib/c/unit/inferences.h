#ifndef SEACORAL_LIB_C_UNIT_INFERENCES_H_
#define SEACORAL_LIB_C_UNIT_INFERENCES_H_

#include <vector>

#include "seacoral/c_unit.pb.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// What has been guessed or supplied for the unit, for people to check.
std::vector<pb::Inference> DescribeInferences(const pb::CUnit& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_INFERENCES_H_
