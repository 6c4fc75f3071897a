#ifndef SEACORAL_LIB_C_EXPORT_TEST_COMMENT_H_
#define SEACORAL_LIB_C_EXPORT_TEST_COMMENT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "lib/engine/language/suite.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/model/outcome.h"

namespace seacoral {

// The test's labels, starting with those that the fewest of `all` the tests share. Of equals, the
// entry point's own come first, and then the later ones, since they are nearer to how a call ends.
struct SharedLabel {
  const pb::Label* label = nullptr;
  size_t tests = 0;
};
std::vector<SharedLabel> RarestLabels(const pb::Unit& unit, const pb::Test& test,
                                      const std::vector<pb::Test>& all);

// Says what the test is there for. It has no numbers of lines, labels or tests, which an edit
// elsewhere would change. `finding` is null for a covering test.
std::string TestComment(const pb::Unit& unit, const pb::Test& test, const Outcome& outcome,
                        const pb::Finding* finding, const SuiteContents& suite);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_TEST_COMMENT_H_
