#ifndef SEACORAL_LIB_RESULTS_COMMITTED_PACKED_RESULTS_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_PACKED_RESULTS_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"

namespace seacoral {

// The test data of an output folder, as one message.
absl::StatusOr<std::string> PackTestData(const std::filesystem::path& output);

// Adds the tests and conclusions that run.output lacks. A malformed message changes nothing.
absl::Status ImportTestData(const std::string& bytes, const Settings& settings,
                            const std::filesystem::path& scratch);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_PACKED_RESULTS_H_
