#ifndef SEACORAL_LIB_C_EXPORT_SURROUNDINGS_STEPS_H_
#define SEACORAL_LIB_C_EXPORT_SURROUNDINGS_STEPS_H_

#include "lib/c/export/test_names.h"
#include "lib/c/export/test_steps.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// The lines of a test that are about what surrounds its call.

// The calls that come before the entry point's.
TestSteps::Lines SetUpLines(const TestNames& names);

// What hardware registers yield and are to be given.
TestSteps::Lines RegisterLines(const UnitCode& unit, const Outcome& outcome);

// Makes allocations fail, if the test has any do so.
TestSteps::Lines AllocationLines(const TestNames& names);

// Checks the calls that stubs have had, and the writes to registers.
TestSteps::Lines InteractionChecks(const UnitCode& unit, const Outcome& outcome);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_SURROUNDINGS_STEPS_H_
