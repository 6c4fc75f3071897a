#ifndef SEACORAL_LIB_CONFIG_SUITE_FORMATS_H_
#define SEACORAL_LIB_CONFIG_SUITE_FORMATS_H_

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/ascii.h"

namespace seacoral {

// What runs a C suite. The tests themselves are the same in every format.
struct SuiteFormat {
  const char* name;
  const char* main;          // The file of lib/c/export/suite_files that has it.
  bool is_in_place = false;  // All tests of a program run in its one process.
  const char* libraries = "";
};

inline constexpr auto kSuiteFormats = std::to_array<SuiteFormat>({
    {.name = "plain", .main = "main.c"},
    {.name = "bare", .main = "main.c", .is_in_place = true},
    {.name = "cmocka", .main = "main_cmocka.c", .libraries = "-lcmocka"},
    {.name = "unity", .main = "main_unity.c", .is_in_place = true},
    {.name = "gtest", .main = "main_gtest.cc", .libraries = "-lgtest -lstdc++ -pthread"},
});

// For a value of export.format; null if it is none.
inline const SuiteFormat* FindSuiteFormat(const std::string& name) {
  std::string wanted = absl::AsciiStrToLower(name);
  if (wanted == "googletest") wanted = "gtest";
  const auto* found = std::ranges::find(kSuiteFormats, wanted, &SuiteFormat::name);
  return found != kSuiteFormats.end() ? found : nullptr;
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_CONFIG_SUITE_FORMATS_H_
