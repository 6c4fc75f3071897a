#ifndef SEACORAL_LIB_API_WORKER_PROGRAM_PLUGIN_H_
#define SEACORAL_LIB_API_WORKER_PROGRAM_PLUGIN_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "seacoral/plugin/abi.h"

namespace seacoral {

// What the table's `run` returns, besides the endings of the ABI, if the program has crashed.
inline constexpr int kProgramCrashed = -1;

// Starts an analyzer that is a program, and gives a table that stands for it. docs/json-lines.md
// has what the two say to each other. Once in a process.
absl::StatusOr<const sc_plugin*> StartProgramPlugin(const std::filesystem::path& file);

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_WORKER_PROGRAM_PLUGIN_H_
