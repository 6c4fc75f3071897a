#ifndef SEACORAL_LIB_C_EXPORT_C_SUITE_H_
#define SEACORAL_LIB_C_EXPORT_C_SUITE_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "lib/engine/language/suite.h"

namespace seacoral {

// As Project::JoinSuites, for parts that are each a TestProgram.
absl::StatusOr<OutputFiles> WriteCSuite(const std::string& folder, const SuiteParts& parts,
                                        const Settings& settings,
                                        const std::filesystem::path& scratch);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_C_SUITE_H_
