#ifndef SEACORAL_KIT_ASSUMPTIONS_H_
#define SEACORAL_KIT_ASSUMPTIONS_H_

#include <string>
#include <vector>

#include "seacoral/model/unit_code.h"

namespace seacoral::plugin {

// What every proof about C assumes, in the words of the report.
inline std::vector<std::string> CommonAssumptions(const UnitCode& unit) {
  return {(unit.triple.empty() ? "the host" : unit.machine) +
              "'s data model, and a C library that follows the standard",
          "no undefined behaviour before the label",
          "a global that is no input, and that the code never writes, keeps its initial value"};
}

}  // namespace seacoral::plugin

#endif  // SEACORAL_KIT_ASSUMPTIONS_H_
