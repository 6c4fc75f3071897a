#ifndef SEACORAL_LIB_ENGINE_PASS_SAMPLES_H_
#define SEACORAL_LIB_ENGINE_PASS_SAMPLES_H_

#include <string>
#include <vector>

#include "lib/config/settings.h"

namespace seacoral {

// The contents of the small data files in the project's folders of tests and examples.
std::vector<std::string> ReadSamples(const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_PASS_SAMPLES_H_
