// Runs, under GoogleTest, the tests that have to stay C.
#include <gtest/gtest.h>

#include "runner.h"

namespace {

class Generated : public testing::Test {
 public:
  explicit Generated(const sc_test* test) : test_(test) {}

  void TestBody() override {
    const char* message = "";
    if (sc_run(test_, &message) != SC_PASSED)
      ADD_FAILURE_AT(sc_suite.file, static_cast<int>(test_->line)) << message;
  }

 private:
  const sc_test* test_;
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  int count = 0;
  for (const sc_test* test = sc_tests; test->name != nullptr; ++test) {
    if (sc_is_chosen(test->name, argc, argv) == 0) continue;
    testing::RegisterTest(sc_suite.subject, test->name, nullptr, nullptr, sc_suite.file,
                          static_cast<int>(test->line), [test] { return new Generated(test); });
    ++count;
  }
  return RUN_ALL_TESTS() != 0 || count == 0 ? 1 : 0;
}
