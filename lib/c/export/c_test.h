#ifndef SEACORAL_LIB_C_EXPORT_C_TEST_H_
#define SEACORAL_LIB_C_EXPORT_C_TEST_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/export/dialect.h"
#include "lib/c/unit/c_unit.h"
#include "lib/engine/language/suite.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// One test as C, in no framework yet.
struct CTest {
  // `subject` is what its file tests.
  std::string Text(const Dialect& dialect, const std::string& subject) const;

  std::string name;
  std::string heading;  // The declarations and the comment before it.
  std::vector<TestLines> paragraphs;
  bool may_exit = false;
  std::string finding;  // For one that shows a finding: its SC_FINDING.
  // By the source's path: functions that set and check the globals which only that source can name.
  std::map<std::string, std::string> elsewhere;
};

// `finding` is null for a covering test.
absl::StatusOr<CTest> WriteCTest(const CUnit& unit, const pb::Test& test,
                                 const pb::Finding* finding, const SuiteContents& suite);

// One that fails, so that the suite does not pass for want of it.
CTest WriteRetiredTest(const std::string& name, const std::string& reason);

// The entry point, or the function that makes a va_list of its own arguments for it.
std::string CalledName(const CUnit& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_C_TEST_H_
