#ifndef SEACORAL_LIB_C_UNIT_INTERRUPTS_H_
#define SEACORAL_LIB_C_UNIT_INTERRUPTS_H_

#include <string>
#include <vector>

#include "lib/c/unit/reach.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// The functions that may end a wait of the code that the entry point has `called`: those that take
// nothing, write what it waits on, and are called by no source.
std::vector<Symbol> FindHandlers(const Linkage& linkage, const Reach& called, Symbol entry);

// Adds the input that says which of them a test runs, and describes them.
std::vector<Callee> AddInterrupts(const Linkage& linkage, const std::vector<Symbol>& handlers,
                                  UnitCode* unit);

// The C of `sc_own_wait`.
std::string WriteWaits(const UnitCode& unit, const std::vector<Callee>& handlers);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_INTERRUPTS_H_
