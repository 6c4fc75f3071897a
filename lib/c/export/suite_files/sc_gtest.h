// Joins the support code to GoogleTest.
#ifndef SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_GTEST_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_GTEST_H_

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "sc_suite.h"

// The fixture of every test.
class SeaCoralTest : public testing::Test {
 protected:
  void SetUp() override {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    sc_set_up(Fail);
    sc_watch(test.file(), test.line());
  }

  void TearDown() override { sc_tear_down(); }

  template <typename Element>
  static std::vector<long long> Elements(const Element* first, size_t count) {
    return {first, first + count};
  }

  // Those that are not listed are zero.
  static std::vector<long long> Expected(size_t count, std::vector<long long> first) {
    first.resize(count);
    return first;
  }

  static std::string Bytes(const volatile void* first, size_t count) {
    return {static_cast<const char*>(const_cast<const void*>(first)), count};
  }

 private:
  static void Fail(const char* file, int line, const char* message) {
    ADD_FAILURE_AT(file, line) << message;
    // Nothing can be thrown out of a signal's handler.
    if (sc_has_crashed != 0) std::quick_exit(std::fflush(nullptr) == 0 ? 1 : 2);
    throw testing::AssertionException(
        {testing::TestPartResult::kFatalFailure, file, line, message});
  }
};

// Runs the tests that the program's arguments name, or all.
inline int sc_run_all_tests(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  std::string filter;
  for (int i = 1; i < argc; ++i) filter += std::string("*.") + argv[i] + ":";
  if (!filter.empty()) testing::GTEST_FLAG(filter) = filter;
  return RUN_ALL_TESTS() != 0 || testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? 1 : 0;
}

#endif  // SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_GTEST_H_
