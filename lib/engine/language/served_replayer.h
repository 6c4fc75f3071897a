#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_REPLAYER_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_REPLAYER_H_

#include <memory>

#include "lib/config/settings.h"
#include "lib/engine/language/replayer.h"
#include "lib/engine/language/server.h"

namespace seacoral {

// Has the server replay each candidate. All arguments must outlive it.
std::unique_ptr<Replayer> MakeServedReplayer(LanguageServer& server, const pb::Unit& unit,
                                             const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_SERVED_REPLAYER_H_
