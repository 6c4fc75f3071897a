#ifndef SEACORAL_LIB_C_CONTRACTS_TRANSLATION_H_
#define SEACORAL_LIB_C_CONTRACTS_TRANSLATION_H_

#include <string>
#include <vector>

#include "lib/c/contracts/frama_c.h"
#include "lib/c/unit/contracts.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

struct Translation {
  Contracts contracts;  // Without E-ACSL's files.
  // What the entry point requires in every behaviour, as Frama-C prints it: with macros expanded,
  // and the parameters named as in the definition.
  std::vector<std::string> preconditions;
};

// Numbers the checks in E-ACSL's output, and has them call the contract server.
Translation Adapt(const EAcslOutput& output, const UnitCode& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_CONTRACTS_TRANSLATION_H_
