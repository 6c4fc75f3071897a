#ifndef SEACORAL_LIB_C_CONTRACTS_CONTRACTS_H_
#define SEACORAL_LIB_C_CONTRACTS_CONTRACTS_H_

#include <functional>

#include "absl/status/statusor.h"
#include "lib/c/unit/c_unit.h"
#include "lib/config/settings.h"

namespace seacoral {

using UnitReader = std::function<absl::StatusOr<CUnit>(const Settings&)>;

// The unit with its ACSL contracts, and with a fingerprint that covers them. If its precondition
// can guide the analyzers, `read` makes it anew from settings that say so. Fails if there is no
// Frama-C; sources that it cannot translate only get a warning.
absl::StatusOr<CUnit> WithContracts(CUnit unit, const Settings& settings, const UnitReader& read);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_CONTRACTS_CONTRACTS_H_
