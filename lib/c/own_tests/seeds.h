#ifndef SEACORAL_LIB_C_OWN_TESTS_SEEDS_H_
#define SEACORAL_LIB_C_OWN_TESTS_SEEDS_H_

#include "lib/c/own_tests/results.pb.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/value.h"

namespace seacoral {

// The inputs of a call that one of the user's tests has made.
TestInputs InputsOf(const pb::Snapshot& snapshot, const InputModel& model);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_OWN_TESTS_SEEDS_H_
