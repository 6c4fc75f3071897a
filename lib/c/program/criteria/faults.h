#ifndef SEACORAL_LIB_C_PROGRAM_CRITERIA_FAULTS_H_
#define SEACORAL_LIB_C_PROGRAM_CRITERIA_FAULTS_H_

#include <string>

#include "lib/c/program/details.h"

namespace seacoral {

// For a probe of an integer operation: code that is 1 if `symbol`, applied to its operands, would
// fault, and otherwise 0. It never faults itself. Empty if the type or a constant rules a fault
// out.
std::string WouldFault(const Operation& operation, const std::string& symbol);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_CRITERIA_FAULTS_H_
