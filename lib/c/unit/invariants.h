#ifndef SEACORAL_LIB_C_UNIT_INVARIANTS_H_
#define SEACORAL_LIB_C_UNIT_INVARIANTS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/unit/reach.h"

namespace seacoral {

// Turns project.invariants into assumptions about the entry point's inputs: one for each struct of
// that type among its parameters, the globals of its file that it uses, and their members. Fails if
// an invariant names no struct of the program.
absl::StatusOr<std::vector<std::string>> AssumptionsFor(const Linkage& linkage, Symbol entry,
                                                        const std::vector<std::string>& invariants);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_INVARIANTS_H_
