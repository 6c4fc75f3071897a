#ifndef SEACORAL_LIB_C_EXPORT_TEST_STEPS_H_
#define SEACORAL_LIB_C_EXPORT_TEST_STEPS_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lib/c/export/test_names.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// The lines of C that a test runs in one source, around its call.
struct TestSteps {
  using Lines = std::vector<std::string>;

  Lines declare;
  Lines create;  // In another source than the entry point's, before anything else.
  Lines arrange;
  Lines check;
  Lines release;
};

using StepsBySource = std::map<uint32_t, TestSteps>;

// Declares and sets the inputs.
void AddInputSteps(const TestNames& names, StepsBySource* steps);

// Asserts the outcome, and frees what is left.
void AddOutcomeSteps(const TestNames& names, const Outcome& outcome, StepsBySource* steps);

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

#endif  // SEACORAL_LIB_C_EXPORT_TEST_STEPS_H_
