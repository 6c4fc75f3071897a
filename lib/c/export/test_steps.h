#ifndef SEACORAL_LIB_C_EXPORT_TEST_STEPS_H_
#define SEACORAL_LIB_C_EXPORT_TEST_STEPS_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lib/c/export/test_names.h"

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

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_TEST_STEPS_H_
