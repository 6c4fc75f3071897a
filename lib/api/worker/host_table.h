#ifndef SEACORAL_LIB_API_WORKER_HOST_TABLE_H_
#define SEACORAL_LIB_API_WORKER_HOST_TABLE_H_

#include <filesystem>

#include "lib/engine/worker/wire.pb.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/plugin/abi.h"

namespace seacoral {

// The table for the job in `first`. It lasts as long as the process, since the plugin's threads
// may.
const sc_host* MakeHostTable(const std::filesystem::path& plugin_file, const sc_plugin& plugin,
                             const pb::Unit& unit, const wire::ToWorker& first);

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_WORKER_HOST_TABLE_H_
