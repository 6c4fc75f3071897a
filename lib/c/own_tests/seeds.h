#ifndef SEACORAL_LIB_C_OWN_TESTS_SEEDS_H_
#define SEACORAL_LIB_C_OWN_TESTS_SEEDS_H_

#include "lib/c/own_tests/results.pb.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/value.h"

namespace seacoral {

// The inputs of a call, as far as the model can say them. What is past a bound is cut off, and a
// pointer to what the snapshot lacks is NULL.
TestInputs InputsOf(const pb::Snapshot& snapshot, const InputModel& model);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_OWN_TESTS_SEEDS_H_
