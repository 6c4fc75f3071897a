#ifndef SEACORAL_LIB_ENGINE_WORKER_DISCOVERY_H_
#define SEACORAL_LIB_ENGINE_WORKER_DISCOVERY_H_

#include <filesystem>
#include <vector>

#include "absl/time/time.h"
#include "seacoral/config.h"

namespace seacoral {

// The plugins in `extra_dirs`, $SEACORAL_PLUGIN_PATH and the bundled folder, sorted by name. Of two
// with one name, the first in that order that can run wins. Each is loaded in a worker of its own.
// One that cannot be described within `patience` is named after its file, and is unavailable.
std::vector<Tool> DiscoverTools(const std::vector<std::filesystem::path>& extra_dirs,
                                absl::Duration patience = absl::Seconds(5));

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_WORKER_DISCOVERY_H_
