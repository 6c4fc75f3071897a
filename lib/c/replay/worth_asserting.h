#ifndef SEACORAL_LIB_C_REPLAY_WORTH_ASSERTING_H_
#define SEACORAL_LIB_C_REPLAY_WORTH_ASSERTING_H_

#include "lib/c/unit/c_unit.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"

namespace seacoral {

// Cuts the outcome to a length that a person will read. Of what the call left as it was, it keeps
// what the code could have changed, and the rest only if that is little.
void KeepWorthAsserting(const CUnit& unit, const Instance& test, Outcome& outcome);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_REPLAY_WORTH_ASSERTING_H_
