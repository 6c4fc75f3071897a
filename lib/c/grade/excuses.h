#ifndef SEACORAL_LIB_C_GRADE_EXCUSES_H_
#define SEACORAL_LIB_C_GRADE_EXCUSES_H_

#include <optional>

#include "lib/c/grade/condition.h"
#include "lib/c/grade/fault.h"

namespace seacoral {

// Finds out by experiment whether a fault needs inputs that no code has to take, such as a NULL or
// a failed allocation. Each doubtful feature of the test is mended, and is to blame if the fault
// goes with it. The test is left mended as far as the fault allows.
std::optional<Blame> FindExcuse(const Fault& fault, Instance& test);

// The same for a value in a static global.
std::optional<Blame> FindPrivateValue(const Fault& fault, Instance& test);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_EXCUSES_H_
