#ifndef SEACORAL_LIB_C_CONTRACTS_PRECONDITIONS_H_
#define SEACORAL_LIB_C_CONTRACTS_PRECONDITIONS_H_

#include <string>
#include <vector>

#include "lib/config/settings.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// Tells the analyzers, through `settings`, what C and the pointer options can say of the entry
// point's `requires` clauses. Proofs rest on it, so it is never more than the clauses imply: ACSL's
// integers do not overflow or convert, and a part for which C's would is left out.
// Returns whether anything was added.
bool StatePreconditions(const std::vector<std::string>& predicates, const UnitCode& unit,
                        Settings* settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_CONTRACTS_PRECONDITIONS_H_
