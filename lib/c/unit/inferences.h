#ifndef SEACORAL_LIB_C_UNIT_INFERENCES_H_
#define SEACORAL_LIB_C_UNIT_INFERENCES_H_

#include <vector>

#include "seacoral/campaign.pb.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// What has been guessed or supplied for the unit, for people to check.
std::vector<pb::Inference> DescribeInferences(const UnitCode& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_INFERENCES_H_
