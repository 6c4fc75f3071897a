#ifndef SEACORAL_LIB_C_PROJECT_C_UNIT_UNDER_TEST_H_
#define SEACORAL_LIB_C_PROJECT_C_UNIT_UNDER_TEST_H_

#include <memory>

#include "lib/c/unit/c_unit.h"
#include "lib/config/settings.h"
#include "lib/engine/language/unit_under_test.h"

namespace seacoral {

std::unique_ptr<UnitUnderTest> MakeCUnitUnderTest(CUnit unit, const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROJECT_C_UNIT_UNDER_TEST_H_
