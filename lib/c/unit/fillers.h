#ifndef SEACORAL_LIB_C_UNIT_FILLERS_H_
#define SEACORAL_LIB_C_UNIT_FILLERS_H_

#include <string>

#include "seacoral/model/input_model.h"

namespace seacoral {

// The harness's sc_build_inputs, after a function for each type that it fills.
std::string WriteFillers(const InputModel& model);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_FILLERS_H_
