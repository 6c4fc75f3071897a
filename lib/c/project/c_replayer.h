#ifndef SEACORAL_LIB_C_PROJECT_C_REPLAYER_H_
#define SEACORAL_LIB_C_PROJECT_C_REPLAYER_H_

#include <filesystem>
#include <memory>

#include "lib/c/unit/c_unit.h"
#include "lib/engine/language/replayer.h"

namespace seacoral {

// The replayer of a C unit, which must outlive it. The other parameters are as
// UnitUnderTest::MakeReplayer's.
std::unique_ptr<Replayer> MakeCReplayer(const CUnit& unit, std::filesystem::path cache,
                                        std::filesystem::path scratch, int stop);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROJECT_C_REPLAYER_H_
