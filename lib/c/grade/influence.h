#ifndef SEACORAL_LIB_C_GRADE_INFLUENCE_H_
#define SEACORAL_LIB_C_GRADE_INFLUENCE_H_

#include <optional>
#include <vector>

#include "lib/c/grade/fault.h"
#include "lib/c/grade/input_numbers.h"

namespace seacoral {

// Which inputs of a failing test the fault depends on, found by changing them one at a time.
struct Influence {
  struct Number : InputNumber {
    long double passing = 0;  // A value with which the fault goes.
    // With that value the run comes the same way. Otherwise the number only leads to the fault.
    bool decides = false;
  };

  std::vector<Number> numbers;  // Of each block of data, only the one that says the most.
  // A pointer that the program's own functions would have set, and that the fault needs.
  std::optional<Lvalue> state_pointer;
  bool is_whole = true;  // No input was left untried.
};

Influence InfluenceOn(const Fault& fault, const Instance& test);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_INFLUENCE_H_
