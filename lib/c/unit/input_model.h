#ifndef SEACORAL_LIB_C_UNIT_INPUT_MODEL_H_
#define SEACORAL_LIB_C_UNIT_INPUT_MODEL_H_

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lib/c/unit/reach.h"
#include "lib/c/unit/set_up.h"
#include "lib/c/unit/shapes.h"
#include "lib/config/settings.h"
#include "lib/engine/language/unit_under_test.h"
#include "seacoral/model/path.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

struct CUnit;

// Says what the inputs of the unit's entry point are, and what its stubs are, given all that a run
// can reach, fixtures and set-up included. `linked` are the functions of the user's libraries.
absl::Status AddInputModel(const Linkage& linkage, const SetUp& set_up, const Reach& reach,
                           const std::set<std::string>& linked, const Settings& settings,
                           CUnit* whole);

std::vector<Sibling> ParametersOf(const Linkage& linkage, const PointerFlow& flow, Symbol function);

// Adds an input that is a variable of the harness, not of the program.
Global& AddOwnGlobal(const std::string& name, Global::Role role, uint32_t type, UnitCode* unit);

// Visits each type in the inputs, or that they point to, with a name that leads there. A struct is
// visited once.
using TypeVisitor = std::function<void(uint32_t type, const Lvalue& name)>;
void ForEachInputType(const InputModel& model, const TypeVisitor& visit,
                      bool only_of_program = false);

// One line for each input, or part of one, that no test can vary.
std::vector<std::string> Limitations(const InputModel& model);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_INPUT_MODEL_H_
