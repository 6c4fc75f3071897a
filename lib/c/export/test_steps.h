#ifndef SEACORAL_LIB_C_EXPORT_TEST_STEPS_H_
#define SEACORAL_LIB_C_EXPORT_TEST_STEPS_H_

#include <cstdint>
#include <map>
#include <string>

#include "lib/c/export/test_line.h"
#include "lib/c/export/test_names.h"
#include "lib/c/unit/c_unit.h"

namespace seacoral {

// The lines of C that a test runs in one source, around its call.
struct TestSteps {
  TestLines declare;
  TestLines create;  // In another source than the entry point's, before anything else.
  TestLines arrange;
  TestLines check;
};

using StepsBySource = std::map<uint32_t, TestSteps>;

// Declares and sets the inputs.
void AddInputSteps(const TestNames& names, StepsBySource* steps);

// Asserts the outcome's values, and what was allocated and freed.
void AddOutcomeSteps(const TestNames& names, const Outcome& outcome, StepsBySource* steps);

// The lines of a test that are about what surrounds its call.

// The calls that come before the entry point's.
TestLines SetUpLines(const TestNames& names);

// What hardware registers yield and are to be given.
TestLines RegisterLines(const CUnit& unit, const Outcome& outcome);

// The handlers that run while the code waits.
TestLines InterruptLines(const CUnit& unit, const Instance& test);
// Makes allocations fail, if the test has any do so.
TestLines AllocationLines(const TestNames& names);

// Checks the calls that stubs have had, and the writes to registers.
TestLines InteractionChecks(const UnitCode& unit, const Outcome& outcome);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_TEST_STEPS_H_
