#ifndef SEACORAL_LIB_CONFIG_SUITE_FORMATS_H_
#define SEACORAL_LIB_CONFIG_SUITE_FORMATS_H_

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/ascii.h"

namespace seacoral {

// What runs a C suite. Files are those of lib/c/export/suite_files.
struct SuiteFormat {
  const char* name;
  const char* main;  // Runs the tests that are not written in a framework's own idiom.
  bool is_in_place =
      false;  // All tests of a program run in its one process, since it may not fork.
  const char* libraries = "";
  const char* library_source = "";
  const char* header = "";
};

inline constexpr auto kSuiteFormats = std::to_array<SuiteFormat>({
    {.name = "plain", .main = "main.c"},
    {.name = "bare", .main = "main.c", .is_in_place = true},
    {.name = "cmocka", .main = "main_cmocka.c", .libraries = "-lcmocka", .header = "sc_cmocka.h"},
    {.name = "unity",
     .main = "main_unity.c",
     .is_in_place = true,
     .library_source = "unity_library.c",
     .header = "sc_unity.h"},
    {.name = "gtest",
     .main = "main_gtest.cc",
     .libraries = "-lgtest -lstdc++ -pthread",
     .header = "sc_gtest.h"},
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
