#ifndef SEACORAL_LIB_C_EXPORT_TEST_LINE_H_
#define SEACORAL_LIB_C_EXPORT_TEST_LINE_H_

#include <cstdint>
#include <string>
#include <vector>

namespace seacoral {

// A line of a test. An assertion is kept in parts, since each framework has its own way to write
// it.
struct TestLine {
  enum Kind : uint8_t {
    kCode,
    kTrue,
    kSigned,
    kWideSigned,  // It may have more bits than an int.
    kUnsigned,
    kWideUnsigned,
    kBitPattern,
    kText,
    kSame,
    kNull,
    kNotNull,
    kBytes,  // `expected` is a string literal of `count` bytes.
    kArray,  // `expected` lists the first of `count` elements in braces, and the rest are zero.
    kKindCount
  };

  std::string code;  // For an assertion: the actual value.
  Kind kind = kCode;
  std::string expected;
  std::string element;  // The type of an array's elements.
  uint64_t count = 0;
};

using TestLines = std::vector<TestLine>;

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_TEST_LINE_H_
