#ifndef SEACORAL_LIB_RESULTS_COMMITTED_OUTPUT_FOLDER_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_OUTPUT_FOLDER_H_

#include <filesystem>
#include <set>
#include <string>

#include "absl/status/status.h"
#include "lib/engine/language/suite.h"

namespace seacoral {

// The output folder may hold other people's files. A manifest in it lists ours, and only those are
// ever replaced or removed.

// Fails if writing these would replace a file that is not ours. Changes nothing.
absl::Status CheckOutput(const std::filesystem::path& folder, const OutputFiles& files);

// The files that the manifest lists.
std::set<std::string> OurFiles(const std::filesystem::path& folder);

// Makes these, and those that are `kept`, our files in the folder. One whose content is right
// already is not touched.
absl::Status WriteOutput(const std::filesystem::path& folder, const OutputFiles& files,
                         const std::set<std::string>& kept = {});

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_OUTPUT_FOLDER_H_
