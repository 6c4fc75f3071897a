#ifndef SEACORAL_LIB_C_UNIT_BUILD_H_
#define SEACORAL_LIB_C_UNIT_BUILD_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// One back end's way of compiling a unit.
struct Build {
  enum class Product : uint8_t {
    // Under ASan and UBSan, and linked with the runtime of seacoral/plugin/native.h.
    kNativeExecutable,
    kExecutable,
    kBitcode,  // One file for each source, then the harness, then `sources`.
    kSource,   // The same files as C, each starting with the header.
  };

  Product product = Product::kNativeExecutable;
  std::string header;                // C text that precedes each labelled source and the harness.
  bool with_harness = true;          // An analyzer that builds inputs itself needs none.
  std::vector<std::string> sources;  // The back end's own C, as text.
  std::vector<std::string> compile_flags;
  std::vector<std::string> link_flags;    // Objects and archives too.
  std::string compiler;                   // Empty: the unit's Clang.
  std::vector<std::string> source_flags;  // For the user's code alone, after the sanitizers'.
  std::vector<std::string> twin_texts;    // As in CUnit. Each takes the place of a labelled text.
};

// For all that runs with the code of a machine that is reproduced.
std::vector<std::string> ProcessFlags();

// The build of a part of lib/c/runtime that can be linked with this unit.
std::filesystem::path RuntimeArchive(const UnitCode& unit, const std::string& name);

// Compiles what `cache` does not hold yet, and returns the files made, which stay in `cache`.
// Several processes may share a cache. Gives up when the descriptor `stop` becomes readable.
absl::StatusOr<std::vector<std::filesystem::path>> BuildUnit(const UnitCode& unit,
                                                             const Build& build,
                                                             const std::filesystem::path& cache,
                                                             int stop = -1);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_BUILD_H_
