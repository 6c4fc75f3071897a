#ifndef SEACORAL_LIB_C_OWN_TESTS_SCRIPTS_H_
#define SEACORAL_LIB_C_OWN_TESTS_SCRIPTS_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// The files, by name, that make `make check` in the folder `output` run these tests of the user's
// too. A file is the same for every unit that has it.
absl::StatusOr<std::map<std::string, std::string>> WriteOwnTestScripts(
    const std::vector<pb::Test>& tests, const std::filesystem::path& output);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_OWN_TESTS_SCRIPTS_H_
