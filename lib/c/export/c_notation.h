#ifndef SEACORAL_LIB_C_EXPORT_C_NOTATION_H_
#define SEACORAL_LIB_C_EXPORT_C_NOTATION_H_

#include <memory>

#include "lib/engine/language/notation.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// C tests as text; docs/life-cycle.md gives the forms. The unit must outlive it.
std::unique_ptr<Notation> MakeCNotation(const UnitCode& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_C_NOTATION_H_
