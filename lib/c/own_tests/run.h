#ifndef SEACORAL_LIB_C_OWN_TESTS_RUN_H_
#define SEACORAL_LIB_C_OWN_TESTS_RUN_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "lib/c/own_tests/executable.h"
#include "lib/c/own_tests/results.pb.h"
#include "lib/config/settings.h"

namespace seacoral {

// Runs a test once, contained in `folder`. If it does not pass, the error says why. Gives up, with
// kCancelled, when the descriptor `stop` becomes readable.
absl::StatusOr<pb::OwnRun> RunOwnTest(const OwnExecutable& executable, const Settings& settings,
                                      const std::filesystem::path& folder, int stop);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_OWN_TESTS_RUN_H_
