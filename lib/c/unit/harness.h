#ifndef SEACORAL_LIB_C_UNIT_HARNESS_H_
#define SEACORAL_LIB_C_UNIT_HARNESS_H_

#include <cstdint>
#include <map>
#include <string>

#include "seacoral/model/input_model.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// The C that builds the unit's inputs and makes its calls, in the terms of
// seacoral/plugin/harness.h. It needs none of the user's headers: it writes values by offset.
std::string WriteHarness(const UnitCode& unit, uint32_t label_count);

// The harness's sc_build_inputs, after a function for each type that it fills.
std::string WriteFillers(const InputModel& model);

// By name, the accessors of the functions that an input can point to. The harness gives their
// addresses in this order.
std::map<std::string, std::string> InputFunctions(const InputModel& model);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_HARNESS_H_
