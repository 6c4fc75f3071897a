#ifndef SEACORAL_LIB_C_PROGRAM_TOKEN_FLOW_H_
#define SEACORAL_LIB_C_PROGRAM_TOKEN_FLOW_H_

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "lib/c/program/program.h"
#include "lib/engine/language/control_flow.h"

namespace seacoral {

// A function's control flow before it has labels.
struct TokenFlow {
  ControlFlow WithLabels(const std::vector<Site>& sites) const;

  ControlFlow flow;
  std::map<uint32_t, uint32_t> blocks;  // By the token that starts an expression or a case.
  // By the token of a condition and the predicate of one of its sides; for a case, with none.
  std::map<std::pair<uint32_t, std::string>, ControlFlow::Way> ways;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_TOKEN_FLOW_H_
