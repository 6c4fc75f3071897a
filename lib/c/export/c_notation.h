#ifndef SEACORAL_LIB_C_EXPORT_C_NOTATION_H_
#define SEACORAL_LIB_C_EXPORT_C_NOTATION_H_

#include <memory>

#include "lib/c/unit/c_unit.h"
#include "lib/engine/language/notation.h"

namespace seacoral {

// C tests as text; docs/life-cycle.md gives the forms. The unit must outlive it.
std::unique_ptr<Notation> MakeCNotation(const CUnit& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_C_NOTATION_H_
