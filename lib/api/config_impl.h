#ifndef SEACORAL_LIB_API_CONFIG_IMPL_H_
#define SEACORAL_LIB_API_CONFIG_IMPL_H_

#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/choices.h"
#include "lib/config/settings.h"
#include "lib/engine/worker/discovery.h"
#include "seacoral/config.h"

namespace seacoral {

class Config::Impl {
 public:
  // Checks the keys against each other and against the disk.
  absl::StatusOr<Settings> Resolve() const { return choices.Resolve(); }

  // Discovered once, and again only after run.plugin-dirs changes, which ends the reference.
  const std::vector<Tool>& Tools() const { return choices.Tools(); }

  Choices choices{[](const Settings::Paths& plugin_dirs) { return DiscoverTools(plugin_dirs); }};
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_CONFIG_IMPL_H_
