#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_UNIT_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_UNIT_H_

#include <memory>

#include "lib/config/settings.h"
#include "lib/engine/language/project.h"
#include "lib/engine/language/server.h"
#include "lib/engine/language/unit_under_test.h"
#include "seacoral/config.h"

namespace seacoral {

// A unit whose tests the server replays and exports. The server must outlive it.
std::unique_ptr<UnitUnderTest> MakeServedUnit(LanguageServer& server, pb::Unit unit,
                                              const Settings& settings);

// Has the plugin that supplies the language of the sources read them.
absl::StatusOr<std::unique_ptr<Project>> ReadServedProject(const Settings& settings,
                                                           const Tool& supplier);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_UNIT_H_
