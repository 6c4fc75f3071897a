#ifndef SEACORAL_LIB_C_EXPORT_C_TEST_H_
#define SEACORAL_LIB_C_EXPORT_C_TEST_H_

#include <cstdint>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "lib/c/unit/c_unit.h"
#include "lib/engine/language/suite.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// One test as C.
struct CTest {
  std::string name;
  std::string text;         // For the file that includes the entry point's source.
  std::string table_entry;  // Its struct sc_test.
  // By source: functions that set and check the globals which only that source can name.
  std::map<uint32_t, std::string> elsewhere;
};

// `finding` is null for a covering test.
absl::StatusOr<CTest> WriteCTest(const CUnit& unit, const pb::Test& test,
                                 const pb::Finding* finding, const SuiteContents& suite);

// One that fails, so that the suite does not pass for want of it.
CTest WriteRetiredTest(const std::string& name, const std::string& reason);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_C_TEST_H_
