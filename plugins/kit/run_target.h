#ifndef SEACORAL_KIT_RUN_TARGET_H_
#define SEACORAL_KIT_RUN_TARGET_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/plugin/analyzer.h"

// The plugin's side of a search that is linked with the unit; target/target.h is the other.
namespace seacoral::plugin {

struct Target {
  std::string name;  // The plugin's, as given to seacoral_add_target. It has an option `runs`.
  Build build;       // What it needs beyond target/backend.h and its own object.
  std::vector<std::string> arguments;
  uint64_t seed = 0;
  double run_seconds = 0;      // After which one run is given up. 0: the unit's time-out.
  std::string if_it_gives_up;  // The reason for the labels that are then open.
  // An outside fuzzer that runs beside the target, if any. Its descriptor 3 is the exchange.
  Command companion;
};

// Builds the target, runs it contained, and carries tests and news to and from it until it finishes
// or the host asks to stop.
absl::StatusOr<Ending> RunTarget(const Host& host, const Target& target);

}  // namespace seacoral::plugin

#endif  // SEACORAL_KIT_RUN_TARGET_H_
