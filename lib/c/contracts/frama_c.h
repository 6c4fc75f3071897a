#ifndef SEACORAL_LIB_C_CONTRACTS_FRAMA_C_H_
#define SEACORAL_LIB_C_CONTRACTS_FRAMA_C_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// Frama-C never sees a path of the user's, which it would hand to a shell. Each has an alias.
class FileAliases {
 public:
  std::string Of(const std::filesystem::path& file);
  // Empty if it is no alias.
  std::filesystem::path FileNamed(absl::string_view alias) const;

 private:
  std::vector<std::filesystem::path> files_;
};

struct EAcsl {
  std::filesystem::path runtime_source;
  std::filesystem::path allocator;
};

// Fails, saying what to install, if there is no Frama-C with E-ACSL on the PATH.
absl::StatusOr<EAcsl> FindEAcsl();

struct EAcslOutput {
  std::string program;
  FileAliases aliases;
  std::vector<std::string> warnings;  // One for each annotation that is left unchecked.
};

// Has E-ACSL translate the unit's original sources. An error is one line for the user.
absl::StatusOr<EAcslOutput> RunEAcsl(const UnitCode& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_CONTRACTS_FRAMA_C_H_
