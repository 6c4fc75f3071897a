#ifndef SEACORAL_LIB_C_EXPORT_TEST_TITLE_H_
#define SEACORAL_LIB_C_EXPORT_TEST_TITLE_H_

#include <string>
#include <vector>

#include "lib/c/unit/c_unit.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"

namespace seacoral {

// As Notation::Titles. `all` are the covering tests of the unit.
std::vector<std::string> TestTitles(const CUnit& unit, const pb::Test& test,
                                    const Instance& instance, const Outcome& outcome,
                                    const std::string& shows, const std::vector<pb::Test>& all);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_TEST_TITLE_H_
