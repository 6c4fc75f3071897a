#ifndef SEACORAL_PLUGINS_CBMC_SOURCES_H_
#define SEACORAL_PLUGINS_CBMC_SOURCES_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral::cbmc {

// CBMC hands paths to a shell and quotes them wrongly, so it gets only names in the scratch folder.
inline constexpr char kIncludeFolder[] = "include";

// The unit as C files that CBMC accepts.
struct Sources {
  std::vector<std::filesystem::path> files;
  // For each of the user's files, the lines at whose end a statement goes on.
  std::map<std::string, std::set<uint32_t>> continued_lines;
  // A pragma or attribute that bars every proof, with its place; empty if there is none.
  std::string misread;
  bool has_unsigned_char = false;  // CBMC has one setting for all files: the entry point's.
};

bool HasUnsignedChar(const CSource& source);

absl::StatusOr<Sources> WriteSources(const plugin::Host& host);

// Writes the file that has `main`, with these labels as its goals.
absl::Status WriteMain(const std::filesystem::path& file, const std::vector<uint32_t>& goals);

}  // namespace seacoral::cbmc

#endif  // SEACORAL_PLUGINS_CBMC_SOURCES_H_
