#ifndef SEACORAL_LIB_C_PROJECT_C_PROJECT_H_
#define SEACORAL_LIB_C_PROJECT_C_PROJECT_H_

#include <memory>

#include "lib/engine/language/project.h"

namespace seacoral {

// Reads C sources, and settles which of the settings' patterns name folders. Writes nothing.
absl::StatusOr<std::unique_ptr<Project>> ReadCProject(Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROJECT_C_PROJECT_H_
