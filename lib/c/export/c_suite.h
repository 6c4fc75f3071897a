#ifndef SEACORAL_LIB_C_EXPORT_C_SUITE_H_
#define SEACORAL_LIB_C_EXPORT_C_SUITE_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "lib/c/unit/c_unit.h"
#include "lib/engine/language/suite.h"

namespace seacoral {

struct SuiteOptions {
  std::filesystem::path folder;  // The output folder.
  bool split = false;            // A file and a program for each test.
  std::string subfolder;         // For all but the files that several units can share.
  std::string format = "plain";  // As export.format.
};

// None of the tests is the user's.
absl::StatusOr<Suite> WriteCSuite(const CUnit& unit, const SuiteContents& contents,
                                  const SuiteOptions& options);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_C_SUITE_H_
