#ifndef SEACORAL_LIB_CONFIG_PRECONDITIONS_FILE_H_
#define SEACORAL_LIB_CONFIG_PRECONDITIONS_FILE_H_

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"

namespace seacoral {

// One [[precondition]] table. Its lists add to those of the configuration.
struct Precondition {
  std::string function;  // A pattern.
  Settings::Names assume;
  Settings::Names trust;
  std::string remark;  // Written above it, and not read.
};

// Makes overrides of the tables in project.preconditions-file, which need not exist.
absl::Status LoadPreconditions(Settings& settings);

// Appends what the file does not state yet, and leaves its text as it is. Returns how many entries
// of lists that was.
absl::StatusOr<size_t> AppendPreconditions(const std::filesystem::path& file,
                                           std::vector<Precondition> preconditions);

}  // namespace seacoral

#endif  // SEACORAL_LIB_CONFIG_PRECONDITIONS_FILE_H_
