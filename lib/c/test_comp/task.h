#ifndef SEACORAL_LIB_C_TEST_COMP_TASK_H_
#define SEACORAL_LIB_C_TEST_COMP_TASK_H_

#include <string>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"

namespace seacoral {

// What a Test-Comp property file asks for.
struct Property {
  std::string text;
  std::string entry;
  std::string goal;  // The function to call; empty for branch coverage.
};

absl::StatusOr<Property> ReadProperty(const std::filesystem::path& file);

// If the settings have a property file, sets what follows from it.
absl::Status AdaptToTestComp(Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_TEST_COMP_TASK_H_
