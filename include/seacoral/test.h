#ifndef SEACORAL_TEST_H_
#define SEACORAL_TEST_H_

#include <cstdint>
#include <string>
#include <vector>

namespace seacoral {

// Inputs that replay has run. One that shows a finding covers no labels but those of RTE.
struct Test {
  uint32_t id = 0;               // From 1 within a unit.
  std::string analyzer;          // Who found it.
  std::vector<uint32_t> labels;  // All that it covers, in order.
  std::string inputs;            // One line for people, such as "ind = -1, val = NULL".
  std::string file;              // Of a test that the user wrote; else empty.
  std::string
      name;  // In a report: that of its function in the suite. Unlike the id, it never changes.
  std::vector<std::string> requirements;  // In a report: the ids that its test data gives it.
};

}  // namespace seacoral

#endif  // SEACORAL_TEST_H_
