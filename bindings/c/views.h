#ifndef SEACORAL_BINDINGS_C_VIEWS_H_
#define SEACORAL_BINDINGS_C_VIEWS_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/c_api.h"
#include "seacoral/report.h"

namespace seacoral::c_api {

// Makes the C structs that stand for C++ ones. They point into those, and into this.
class Views {
 public:
  static seacoral_finding Of(const Finding& finding);
  static seacoral_label Of(const Label& label, const Verdict* verdict);
  seacoral_texts Of(const std::vector<std::string>& texts);
  seacoral_test Of(const char* entrypoint, const Test& test);
  seacoral_test Of(const ChangedTest& test);
  seacoral_test Of(const RetiredTest& test);

 private:
  const seacoral_test_case* Of(const TestCase& data);
  seacoral_values Of(const std::vector<TestValue>& values);

  // An array of what `view` makes of each item.
  template <typename Items, typename View>
  auto Each(const Items& items, const View& view);

  std::vector<std::shared_ptr<void>> arrays_;
};

// The other way.
absl::StatusOr<NewTest> ReadNewTest(const seacoral_new_test& test);

}  // namespace seacoral::c_api

#endif  // SEACORAL_BINDINGS_C_VIEWS_H_
