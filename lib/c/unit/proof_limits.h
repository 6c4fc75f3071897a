#ifndef SEACORAL_LIB_C_UNIT_PROOF_LIMITS_H_
#define SEACORAL_LIB_C_UNIT_PROOF_LIMITS_H_

#include "lib/c/unit/c_unit.h"
#include "lib/c/unit/reach.h"
#include "lib/config/settings.h"

namespace seacoral {

// Analyzers and replay see SeaCoral's build of the sources. Where the user's program may differ
// from that, this marks the unit's labels as unprovable, and its results as not to be asserted.
// `called` is what the entry point and the fixtures reach, and `all` adds the set-up calls.
void LimitProofs(const Linkage& linkage, const Settings& settings, Symbol entry,
                 const Reach& called, const Reach& all, CUnit* unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_PROOF_LIMITS_H_
