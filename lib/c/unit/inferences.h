#ifndef SEACORAL_LIB_C_UNIT_INFERENCES_H_
#define SEACORAL_LIB_C_UNIT_INFERENCES_H_

#include "seacoral/campaign.pb.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// Lists what has been guessed or supplied for the unit in its description, for people to check.
void AddInferences(const UnitCode& unit, pb::Unit* description);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_INFERENCES_H_
