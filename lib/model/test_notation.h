#ifndef SEACORAL_MODEL_TEST_NOTATION_H_
#define SEACORAL_MODEL_TEST_NOTATION_H_

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"
#include "seacoral/model/test_text.h"
#include "seacoral/test.h"

namespace seacoral {

// The printer and the parser of test data. docs/life-cycle.md gives the forms of its lines.

TestText PrintTest(const InputModel& model, const Instance& instance, const Outcome& outcome);

// The inputs on one line, cut short if they are many.
std::string Summarize(const InputModel& model, const Instance& instance);

struct ParsedTest {
  Instance instance;
  Outcome outcome;
  // False if the model has no place for one of the inputs, or needs one that the text leaves out.
  bool is_exact = true;
  std::map<uint32_t, uint32_t> types;  // Of each line's value, by the line's number.
  bool keeps_values = true;  // False if an input that the model has a place for gets another value.
};

// Fails with kFailedPrecondition if the test does not fit the model. Fails with kInvalidArgument,
// in a message that starts with the line's number and a colon, if it is malformed.
absl::StatusOr<ParsedTest> ParseTest(const InputModel& model, const TestText& text);

// Makes lines of inputs that a program has written fit for ParseTest. They may be in any order, and
// leave out parameters, the `::` of a global, and the blocks on the way to a value. A string may
// also stand for an array of characters, a scalar or a function. The error quotes the wrong line.
absl::StatusOr<std::vector<TestText::Line>> CompleteInputs(
    const InputModel& model, const std::vector<TestText::Line>& lines);

// The same for an expected value: its name may lack `::` and `->`, and a string may be an
// enumerator.
void CompleteResult(const InputModel& model, TestValue& value);

// The functions that had stubs when the text was written, as far as it shows.
std::set<std::string> StubsIn(const TestText& text);

// A test need not mention the parameters that stand for variadic arguments.
inline bool IsVariadicName(const std::string& parameter) {
  return parameter.starts_with("variadic_");
}

}  // namespace seacoral

#endif  // SEACORAL_MODEL_TEST_NOTATION_H_
