#ifndef SEACORAL_LIB_C_PROGRAM_CRITERIA_INDEPENDENCE_H_
#define SEACORAL_LIB_C_PROGRAM_CRITERIA_INDEPENDENCE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "lib/c/program/criteria/truth_vector.h"

namespace seacoral {

// What the criteria share that ask for two evaluations to show a condition's effect.

using Pairing = pb::Label::Pairing;
using Pairings = std::vector<Pairing>;
using PairingsOfCondition = Pairings (*)(const Decision&, size_t condition, TruthVector&);

// Adds an objective for each condition. `pairings_of` is not asked about a lone one.
void LabelIndependence(const Decision& decision, TruthVector::Skipped skipped, Labeller& labeller,
                       PairingsOfCondition pairings_of);

// Puts a goal on the side of the pairing for evaluations with that outcome.
void AddHalf(uint32_t goal, bool outcome, Pairing& pairing);

// Values in which every other condition is skipped.
Values Alone(const Decision& decision, size_t condition, bool value);

// The number of ways to evaluate the decision.
double CountPaths(const Decision& decision);

// A goal for every evaluation that takes the condition's route and passes `test`, in place of one
// for each. Its text has kAnyValue where they differ.
uint32_t AddCoarseGoal(const Decision& decision, size_t condition, bool value,
                       const std::string& test, TruthVector& vector);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_CRITERIA_INDEPENDENCE_H_
