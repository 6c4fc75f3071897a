#ifndef SEACORAL_LIB_RESULTS_REPORT_SANITIZER_MESSAGES_H_
#define SEACORAL_LIB_RESULTS_REPORT_SANITIZER_MESSAGES_H_

#include <filesystem>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "lib/engine/language/project.h"
#include "seacoral/report.h"

namespace seacoral {

// What the exported test of each finding prints under the sanitizers, by the finding's command
// and without stacks. Replay takes the place of their reports, so the suite is built and run for
// this. A finding whose test does not build or run on this machine has none.
absl::StatusOr<std::map<std::string, std::string>> SanitizerMessages(
    const Project& project, const Report& report, std::map<std::string, SuiteParts> parts,
    const Settings& settings, const std::filesystem::path& scratch, int stop);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_SANITIZER_MESSAGES_H_
