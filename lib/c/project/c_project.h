#ifndef SEACORAL_LIB_C_PROJECT_C_PROJECT_H_
#define SEACORAL_LIB_C_PROJECT_C_PROJECT_H_

#include <filesystem>
#include <memory>

#include "lib/c/unit/c_unit.h"
#include "lib/config/settings.h"
#include "lib/engine/language/project.h"
#include "lib/engine/language/replayer.h"
#include "lib/engine/language/unit_under_test.h"

namespace seacoral {

// Reads C sources, and settles which of the settings' patterns name folders. Writes nothing.
absl::StatusOr<std::unique_ptr<Project>> ReadCProject(Settings& settings);

std::unique_ptr<UnitUnderTest> MakeCUnitUnderTest(CUnit unit, const Settings& settings);

// The replayer of a C unit, which must outlive it. The other parameters are as
// UnitUnderTest::MakeReplayer's.
std::unique_ptr<Replayer> MakeCReplayer(const CUnit& unit, std::filesystem::path cache,
                                        std::filesystem::path scratch, int stop);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROJECT_C_PROJECT_H_
