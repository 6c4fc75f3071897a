#ifndef SEACORAL_LIB_C_SEEDS_CALLS_H_
#define SEACORAL_LIB_C_SEEDS_CALLS_H_

#include <vector>

#include "lib/c/replay/runner.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/value.h"

namespace seacoral {

// The inputs with which a test of the runner's unit calls the entry point of `callee`.
std::vector<TestInputs> CallsOf(const UnitCode& callee, Runner& runner, const Instance& test);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_SEEDS_CALLS_H_
