#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_UNIT_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_UNIT_H_

#include <memory>

#include "lib/config/settings.h"
#include "lib/engine/language/server.h"
#include "lib/engine/language/unit_under_test.h"

namespace seacoral {

// A unit whose tests the server replays and exports. The server must outlive it.
std::unique_ptr<UnitUnderTest> MakeServedUnit(LanguageServer& server, pb::Unit unit,
                                              const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_UNIT_H_
