#ifndef SEACORAL_LIB_API_CONFIG_IMPL_H_
#define SEACORAL_LIB_API_CONFIG_IMPL_H_

#include "lib/config/choices.h"
#include "lib/config/settings.h"
#include "lib/engine/worker/discovery.h"
#include "seacoral/config.h"

namespace seacoral {

class Config::Impl : public Choices {
 public:
  Impl() : Choices([](const Settings::Paths& plugin_dirs) { return DiscoverTools(plugin_dirs); }) {}
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_CONFIG_IMPL_H_
