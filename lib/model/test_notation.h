#ifndef SEACORAL_MODEL_TEST_NOTATION_H_
#define SEACORAL_MODEL_TEST_NOTATION_H_

#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"
#include "seacoral/model/test_text.h"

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
};

// Fails with kFailedPrecondition if the test does not fit the model. Fails with kInvalidArgument,
// in a message that starts with the line's number and a colon, if it is malformed.
absl::StatusOr<ParsedTest> ParseTest(const InputModel& model, const TestText& text);

// The functions that had stubs when the text was written, as far as it shows.
std::set<std::string> StubsIn(const TestText& text);

// A test need not mention the parameters that stand for variadic arguments.
inline bool IsVariadicName(const std::string& parameter) {
  return parameter.starts_with("variadic_");
}

}  // namespace seacoral

#endif  // SEACORAL_MODEL_TEST_NOTATION_H_
