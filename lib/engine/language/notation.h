#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_NOTATION_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_NOTATION_H_

#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/model/test_text.h"
#include "seacoral/test.h"

namespace seacoral {

// For a language whose lines SeaCoral does not take apart: each is a value with no name.
inline TestCase LinesAsCase(const TestText& text) {
  const auto as_value = [](const TestText::Line& line) {
    return TestValue{.value = line.text, .kind = TestValue::Kind::kOther, .text = line.text};
  };
  TestCase data;
  for (const TestText::Line& line : text.inputs) data.inputs.push_back(as_value(line));
  for (const TestText::Line& line : text.results) data.expected.push_back(as_value(line));
  return data;
}

// How the tests of one unit are written as text, in whatever language.
class Notation {
 public:
  virtual ~Notation() = default;

  virtual absl::StatusOr<TestText> Write(const pb::Test& test) const = 0;

  // Words for a new test's name that say what it tests, the best first. `shows` is the kind of its
  // finding, if it has one, and `all` are the unit's covering tests. With none it gets a number.
  virtual std::vector<std::string> Titles(const pb::Test& /*test*/, const std::string& /*shows*/,
                                          const std::vector<pb::Test>& /*all*/) const {
    return {};
  }

  // A test with canonical inputs, and with the outcome that the text expects. Fails with
  // kFailedPrecondition if it does not fit the unit, and with kInvalidArgument, in a message that
  // starts with the line's number and a colon, if it is malformed.
  virtual absl::StatusOr<pb::Test> Read(const TestText& text) const = 0;

  // The text as data, even if it does not fit the unit.
  virtual TestCase CaseOf(const TestText& text) const { return LinesAsCase(text); }

  // As Read, for what a program has handed in. It fails unless the test is just what it says.
  virtual absl::StatusOr<pb::Test> ReadCase(const TestCase& data) const {
    TestText text;
    for (const TestValue& value : data.inputs) text.inputs.push_back({value.value});
    for (const TestValue& value : data.expected) text.results.push_back({value.value});
    return Read(text);
  }

  // For a text that can be read: whether the test is just what it says. It is not if the unit has
  // no place for one of its inputs, or needs one that the text leaves out.
  virtual bool ReadsExactly(const TestText& /*text*/) const { return true; }

  // For such a text: why the test would get other values than it states. Empty if it would not.
  virtual std::string WhyOtherValues(const TestText& /*text*/) const { return ""; }

  // The functions that have stubs in the unit, and those that had when the text was written, as far
  // as it shows.
  virtual std::set<std::string> Stubs() const { return {}; }
  virtual std::set<std::string> StubsIn(const TestText& /*text*/) const { return {}; }

  // The lines of results in which two outcomes of the same inputs differ.
  struct Difference {
    std::vector<std::string> expected;
    std::vector<std::string> actual;
  };
  virtual absl::StatusOr<Difference> Compare(const pb::Test& expected,
                                             const pb::Test& actual) const = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_NOTATION_H_
