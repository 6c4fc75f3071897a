#ifndef SEACORAL_LIB_C_PROGRAM_CRITERIA_OPERANDS_H_
#define SEACORAL_LIB_C_PROGRAM_CRITERIA_OPERANDS_H_

#include <string>
#include <vector>

#include "lib/c/program/criteria/labeller.h"

namespace seacoral {

// Adds an operation's sites, if it has any, and returns their probes.
using OperandCriterion = std::vector<std::string> (*)(const Operation& operation,
                                                      Labeller& labeller);

// Labels the comparisons in decisions, and the conditions that are plain integers. Where the
// program skips one that is a condition, it is evaluated if that is harmless.
void LabelOperands(const Body& body, OperandCriterion criterion, Labeller& labeller);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_CRITERIA_OPERANDS_H_
