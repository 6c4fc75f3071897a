#ifndef SEACORAL_TESTS_C_CRITERIA_RANDOM_CODE_H_
#define SEACORAL_TESTS_C_CRITERIA_RANDOM_CODE_H_

#include <cstdint>
#include <string>

namespace seacoral {

// A program that prints what awkward.c computes, and then calls random functions full of side
// effects. Each call prints "call", and then "ended" unless it faults.
std::string RandomCode(uint32_t seed, int functions);

}  // namespace seacoral

#endif  // SEACORAL_TESTS_C_CRITERIA_RANDOM_CODE_H_
