#ifndef SEACORAL_LIB_RESULTS_REPORT_TEXT_SUMMARY_PARTS_H_
#define SEACORAL_LIB_RESULTS_REPORT_TEXT_SUMMARY_PARTS_H_

#include <string>

#include "seacoral/report.h"

namespace seacoral {

// Coverage by file and function with each label counted once, then the units that failed.
std::string ProjectSummary(const Report& report);

// The nearest branch and the steps, indented.
std::string AdviceLines(const Advice& advice, const Report& report);

// The few unknown labels of a project that most others lie behind, with their advice.
std::string FirstUnknowns(const Report& report);

// The mutation score, and the first survivors. Empty if there are no mutants.
std::string MutationSummary(const Report& report);

// Why each unit that has no results has none. Empty if all have.
std::string Failures(const Report& report);

// The changed and retired tests and the stale reviews, for people. Empty if there are none.
std::string Changes(const Report& report);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_TEXT_SUMMARY_PARTS_H_
