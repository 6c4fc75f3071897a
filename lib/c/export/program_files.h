#ifndef SEACORAL_LIB_C_EXPORT_PROGRAM_FILES_H_
#define SEACORAL_LIB_C_EXPORT_PROGRAM_FILES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/export/build_files.h"
#include "lib/c/export/dialect.h"
#include "lib/c/export/suite_paths.h"
#include "lib/c/export/test_program.h"
#include "lib/config/suite_formats.h"

namespace seacoral {

inline constexpr char kSupportFolder[] = "seacoral/support/";

// How a program is written.
struct ProgramForm {
  std::string folder;  // Of the output folder.
  std::string name;
  const SuiteFormat* format = nullptr;
  const Dialect* dialect = nullptr;  // The format's own, or else the plain one.
  bool uses_headers = false;         // It is linked with its source, and does not include it.
  bool is_in_place = false;          // All its tests run in its one process.
  bool is_trial = false;             // A stand-in takes the place of the framework's header.
};

// Adds the C of a program that has these tests to `files`, and returns how to build it.
absl::StatusOr<Recipe> WriteProgram(const TestProgram& program, const std::vector<CTest>& tests,
                                    const ProgramForm& form, const SuitePaths& paths,
                                    OutputFiles& files);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_PROGRAM_FILES_H_
