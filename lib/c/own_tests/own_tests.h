#ifndef SEACORAL_LIB_C_OWN_TESTS_OWN_TESTS_H_
#define SEACORAL_LIB_C_OWN_TESTS_OWN_TESTS_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "lib/c/unit/c_unit.h"
#include "lib/config/settings.h"
#include "lib/engine/language/replayer.h"

namespace seacoral {

// What the tests of test-runner.custom-tests do for this unit. The first unit to ask runs them, and
// leaves the results for the others in `shared`. The outcome of each test that passed is a
// serialized pb::CUnit that says how to build it.
absl::StatusOr<OwnTests> RunOwnTests(const CUnit& unit, const Settings& settings,
                                     const std::filesystem::path& cache,
                                     const std::filesystem::path& shared, int stop);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_OWN_TESTS_OWN_TESTS_H_
