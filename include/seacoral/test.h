#ifndef SEACORAL_TEST_H_
#define SEACORAL_TEST_H_

#include <cstdint>
#include <string>
#include <vector>

namespace seacoral {

// One value of a test. docs/embedding.md has examples.
struct TestValue {
  // What `value` holds.
  enum class Kind : uint8_t {
    kInteger,   // A decimal number, also for a character or an enumerator.
    kReal,      // A number that strtod reads.
    kString,    // The bytes, without a terminator.
    kNull,      // Nothing.
    kNotNull,   // Nothing. Only expected.
    kBlock,     // How many elements a new block has. They are zero unless later values set them.
    kAddress,   // The element that it points to, such as "::table[2]".
    kFunction,  // The name of the function that it points to.
    kZeros,     // Nothing. A struct or an array of zeros.
    kOther,     // The same as `text`.
  };
  bool operator==(const TestValue&) const = default;

  std::string name;  // As in test data: "n", "list->next", "::total", "return".
  std::string value;
  Kind kind = Kind::kInteger;
  std::string type;  // In C. Empty if the code no longer tells.
  std::string text;  // The value as test data writes it, such as "MODE_FAST".
};

// A call that a test makes before that of its function.
struct EarlierCall {
  bool operator==(const EarlierCall&) const = default;

  std::string function;
  std::vector<TestValue> arguments;
  std::string object;  // The parameter that it makes or changes, if any. The first call makes it.
  uint32_t times = 1;
};

// What a stub does in one of its calls.
struct StubAnswer {
  bool operator==(const StubAnswer&) const = default;

  std::string function;
  uint32_t call = 1;
  std::vector<TestValue> values;  // "return", and what it writes through its parameters.
};

// Something that the function is expected to do, besides leaving values.
struct SideEffect {
  enum class Kind : uint8_t {
    kCall,        // Of the stub `subject`, with `values` as its arguments.
    kExit,        // With the status in `values`.
    kFree,        // Of the block `subject`.
    kHeapBlocks,  // `values` has how many it allocates, less those that it frees.
    kOutput,      // Of the string in `values`, to the stream `subject`.
    kClose,       // Of the stream `subject`.
    kRead,        // Of the register at `subject`. `values` has "value", "size" and "times".
    kWrite,       // The same.
    kOther,       // `subject` is a line of test data, such as "results vary".
  };
  bool operator==(const SideEffect&) const = default;

  Kind kind = Kind::kOther;
  std::string subject;
  std::vector<TestValue> values;
};

// All of a test, as data. An input that it does not list is zero, but for a global, which keeps its
// initial value.
struct TestCase {
  bool operator==(const TestCase&) const = default;

  std::vector<TestValue> inputs;
  std::vector<TestValue> expected;  // The result, and the values that the call changes.
  std::vector<StubAnswer> stubs;
  std::vector<EarlierCall> earlier_calls;
  std::vector<SideEffect> effects;
  std::vector<TestValue> register_reads;  // What the hardware gives, read by read.
  uint32_t first_failing_allocation = 0;  // From 1; 0 if none fails.
  uint32_t last_failing_allocation = 0;
};

// A test that a program hands in. The `type` and `text` of its values are not read, and an integer
// may be given as an enumerator or in hexadecimal.
struct NewTest {
  std::string entrypoint;
  TestCase data;
  std::string name;  // Optional. It starts with "test_".
  std::vector<std::string> requirements;
};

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
  TestCase data;                          // In a report, unless it has a `file`.
};

}  // namespace seacoral

#endif  // SEACORAL_TEST_H_
