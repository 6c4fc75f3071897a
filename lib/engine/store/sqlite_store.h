#ifndef SEACORAL_LIB_ENGINE_STORE_SQLITE_STORE_H_
#define SEACORAL_LIB_ENGINE_STORE_SQLITE_STORE_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "lib/engine/store/store.h"

namespace seacoral {

// Raise it when an older SeaCoral would misread what this one writes.
constexpr int kStoreFormat = 1;

// Opens the SQLite file, or creates it, and keeps any other run out until the result is destroyed.
// A file that is damaged, newer or somebody else's is refused and left as it is.
absl::StatusOr<std::unique_ptr<Store>> OpenStore(const std::filesystem::path& file);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_STORE_SQLITE_STORE_H_
