#ifndef SEACORAL_LIB_C_UNIT_SET_UP_TEXT_H_
#define SEACORAL_LIB_C_UNIT_SET_UP_TEXT_H_

#include <string>

#include "seacoral/model/unit_code.h"

namespace seacoral {

// The C of `sc_own_set_up`, which calls the init fixture and makes a test's earlier calls. It is
// given the entry point's arguments, and room for the fixture's result. Empty if the unit has no
// such calls.
std::string WriteSetUp(const UnitCode& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_SET_UP_TEXT_H_
