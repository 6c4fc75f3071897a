#ifndef SEACORAL_LIB_C_UNIT_SAME_INPUTS_H_
#define SEACORAL_LIB_C_UNIT_SAME_INPUTS_H_

#include "seacoral/c_unit.pb.h"

namespace seacoral {

// Whether two tests build the same memory, however they number their objects and whichever zeros
// they mention.
bool AreSameInputs(const pb::InputModel& model, const pb::CInputs& one, const pb::CInputs& other);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_SAME_INPUTS_H_
