#ifndef SEACORAL_LIB_ENGINE_PASS_LANGUAGES_H_
#define SEACORAL_LIB_ENGINE_PASS_LANGUAGES_H_

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "lib/engine/campaign/strategy.h"
#include "seacoral/config.h"

namespace seacoral {

// The plugin that supplies the language of the sources; none if that is C.
absl::StatusOr<std::optional<Tool>> FindSupplier(const Settings& settings,
                                                 const std::vector<Tool>& tools);

// The plan, of the tools that handle that language.
absl::StatusOr<Plan> PlanFor(const Settings& settings, const std::optional<Tool>& supplier,
                             std::vector<Tool> tools);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_PASS_LANGUAGES_H_
