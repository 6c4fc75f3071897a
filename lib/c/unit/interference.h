#ifndef SEACORAL_LIB_C_UNIT_INTERFERENCE_H_
#define SEACORAL_LIB_C_UNIT_INTERFERENCE_H_

#include <optional>

#include "lib/c/unit/reach.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// An expression in which one operand may change what another uses. Provers see Clang's order of
// evaluation there, and gcc often takes the opposite one.
std::optional<Mismatch> FindInterference(const Linkage& linkage, const Reach& reach,
                                         const UnitCode& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_INTERFERENCE_H_
