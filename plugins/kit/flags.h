#ifndef SEACORAL_KIT_FLAGS_H_
#define SEACORAL_KIT_FLAGS_H_

#include "seacoral/model/unit_code.h"

// Flags that define what C leaves undefined. Values cross from one source to another, so each
// answer is yes if it is for any source.
namespace seacoral::plugin {

// Signed and pointer arithmetic wrap around: -fwrapv or -fno-strict-overflow.
bool ArithmeticMayWrap(const UnitCode& unit);

// There may be memory at address zero: -fno-delete-null-pointer-checks.
bool NullMayBeValid(const UnitCode& unit);

}  // namespace seacoral::plugin

#endif  // SEACORAL_KIT_FLAGS_H_
