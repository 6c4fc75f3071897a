#ifndef SEACORAL_LIB_RESULTS_COMMITTED_CALL_SETTINGS_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_CALL_SETTINGS_H_

#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lib/config/settings.h"
#include "seacoral/model/test_text.h"

namespace seacoral {

// The settings that decide which calls the text of a test stands for, as sorted lines such as
// "stubs = log". A test lists those that it needs, so that it means the same whatever is set later.
using CallSettings = std::vector<std::string>;

// Those that the settings give a test with these inputs.
CallSettings CallSettingsFor(const Settings& settings, const std::vector<TestText::Line>& inputs);

// Fails unless the line is a call setting.
absl::Status CheckCallSetting(const std::string& line);

// Whether the same functions run around the call under both: stubs and the init fixture.
bool RunTheSameFunctions(const CallSettings& one, const CallSettings& other);

// `settings` with these call settings and no others, and with nothing that rules an input out.
Settings WithOnly(const CallSettings& lines, Settings settings);

// What else a test that lists `own` may have been written under, likeliest first. None gives the
// same unit as `settings` does.
std::vector<CallSettings> OtherCallSettings(const CallSettings& own, const Settings& settings,
                                            const std::vector<TestText::Line>& inputs);

// Those under which a test has its stubs again, though the sources now define these functions.
CallSettings WithStubs(CallSettings lines, const std::set<std::string>& functions);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_CALL_SETTINGS_H_
