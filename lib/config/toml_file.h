#ifndef SEACORAL_LIB_CONFIG_TOML_FILE_H_
#define SEACORAL_LIB_CONFIG_TOML_FILE_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/entry.h"

namespace seacoral {

// The file's sections and entries, in its order, whatever their keys. Entries get `base`.
// An error starts with the file and the line.
absl::StatusOr<std::vector<Section>> ReadTomlFile(const std::filesystem::path& file,
                                                  const std::filesystem::path& base);

// For a file of nothing but [[name]] tables: each of them, in order.
absl::StatusOr<std::vector<Section>> ReadTomlTables(const std::filesystem::path& file,
                                                    const std::string& name);

// toml++ limits how deeply values nest, but recurses as far as a dotted key goes.
absl::Status CheckKeyDepth(const std::string& text, const std::string& shown);

// A TOML string that holds this text.
std::string TomlString(const std::string& text);

// A line end, and a line that gives the key this list. Nothing if the list is empty.
std::string TomlList(const std::string& key, const Items& items);

}  // namespace seacoral

#endif  // SEACORAL_LIB_CONFIG_TOML_FILE_H_
