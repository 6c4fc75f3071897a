#ifndef SEACORAL_LIB_C_UNIT_SET_UP_H_
#define SEACORAL_LIB_C_UNIT_SET_UP_H_

#include <cstdint>
#include <vector>

#include "lib/c/unit/model_types.h"
#include "lib/c/unit/reach.h"
#include "lib/c/unit/step_catalog.h"
#include "lib/config/settings.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// The calls that a test can make before the entry point's.
struct SetUp {
  std::vector<Symbol> functions() const;

  Symbol entry;
  std::vector<SetUpRecipe> recipes;
  bool repeats_entry = false;  // For the sake of static locals.
  uint32_t most_calls = 1;
};

SetUp PlanSetUp(const Linkage& linkage, const StepCatalog& catalog, Symbol entry,
                const Settings& settings);

// The address that a step gives its object, as C. Empty if it calls a function.
std::string PeripheralOf(const InputModel::Call& call);

// Adds the inputs that say which of those calls a test makes, and with what.
void AddSetUp(const Linkage& linkage, const PointerFlow& flow, const SetUp& set_up,
              ModelTypes* types, UnitCode* unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_SET_UP_H_
