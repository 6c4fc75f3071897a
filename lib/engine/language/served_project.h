#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_PROJECT_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_PROJECT_H_

#include <memory>

#include "lib/engine/language/project.h"
#include "seacoral/config.h"

namespace seacoral {

// Has the plugin that supplies the language of the sources read them.
absl::StatusOr<std::unique_ptr<Project>> ReadServedProject(const Settings& settings,
                                                           const Tool& supplier);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_PROJECT_H_
