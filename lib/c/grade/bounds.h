#ifndef SEACORAL_LIB_C_GRADE_BOUNDS_H_
#define SEACORAL_LIB_C_GRADE_BOUNDS_H_

#include <string>

#include "lib/c/grade/condition.h"
#include "lib/c/grade/fault.h"
#include "lib/c/grade/influence.h"

namespace seacoral {

// Blames one number of the test, with the conditions that runs on either side of its bounds
// suggest: `count != 0`, `pin <= 31`, `index < size`, or a range for each operand of a product.
Blame BlameNumber(const Fault& fault, const Instance& test, const Influence& influence,
                  const Influence::Number& number, std::string explanation);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_BOUNDS_H_
