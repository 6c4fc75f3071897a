#ifndef SEACORAL_LIB_RESULTS_ADVICE_STEPS_H_
#define SEACORAL_LIB_RESULTS_ADVICE_STEPS_H_

#include <string>
#include <vector>

#include "lib/config/settings.h"
#include "lib/engine/language/project.h"
#include "seacoral/report.h"

// The steps that need a person's work. Those that only set an option are in option_steps.h.
namespace seacoral {

// What each command of seacoral needs to read this project, with a space before each word.
std::string CommandArguments(const Settings& settings);

// For a label whose runs end in this finding. `shows_label` if the finding's own test meets it.
std::vector<NextStep> FaultSteps(const Finding& finding, bool shows_label,
                                 const Settings& settings);

// To vary a test of this unit in its test data.
NextStep TestDataStep(const Label& label, const UnitInfo& unit, const Test& test,
                      const Settings& settings);

// To write a test in C. The unit's findings say what may end it early.
NextStep OwnTestStep(const UnitReport& unit, const Settings& settings);

NextStep ReviewStep(const Label& label, bool is_hopeless, const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_ADVICE_STEPS_H_
