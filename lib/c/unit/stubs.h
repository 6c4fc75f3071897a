#ifndef SEACORAL_LIB_C_UNIT_STUBS_H_
#define SEACORAL_LIB_C_UNIT_STUBS_H_

#include <set>
#include <string>

#include "lib/c/unit/model_types.h"
#include "lib/c/unit/pointer_flow.h"
#include "lib/c/unit/reach.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// Decides which functions are stubs and what each can do, and adds the inputs that say what they,
// the allocator and hardware registers do in a test. `linked` are the user's libraries' functions,
// and `weak` those that a test may replace or leave as they are.
void AddSurroundings(const Linkage& linkage, const Reach& reach, const PointerFlow& flow,
                     const std::set<std::string>& linked, const std::set<Symbol>& weak,
                     bool is_whole_program, ModelTypes* types, UnitCode* unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_STUBS_H_
