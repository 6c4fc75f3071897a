#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_NOTATION_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_NOTATION_H_

#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// A test as lines that people read and git merges.
struct TestText {
  struct Line {
    std::string text;
    uint32_t number = 0;  // In the file that it was read from.

    bool operator==(const Line& other) const { return text == other.text; }
  };

  std::vector<Line> inputs;
  std::vector<Line> results;

  bool operator==(const TestText&) const = default;
};

inline std::vector<std::string> TextsOf(const std::vector<TestText::Line>& lines) {
  std::vector<std::string> texts;
  texts.reserve(lines.size());
  for (const TestText::Line& line : lines) texts.push_back(line.text);
  return texts;
}

// How the tests of one unit are written as text, in whatever language.
class Notation {
 public:
  virtual ~Notation() = default;

  virtual absl::StatusOr<TestText> Write(const pb::Test& test) const = 0;

  // A test with canonical inputs, and with the outcome that the text expects. Fails with
  // kFailedPrecondition if it does not fit the unit, and with kInvalidArgument, in a message that
  // starts with the line's number and a colon, if it is malformed.
  virtual absl::StatusOr<pb::Test> Read(const TestText& text) const = 0;

  // For a text that can be read: whether the test is just what it says. It is not if the unit has
  // no place for one of its inputs, or needs one that the text leaves out.
  virtual bool ReadsExactly(const TestText& /*text*/) const { return true; }

  // The functions that have stubs in the unit, and those that had when the text was written, as far
  // as it shows.
  virtual std::set<std::string> Stubs() const { return {}; }
  virtual std::set<std::string> StubsIn(const TestText& /*text*/) const { return {}; }

  // Removes from both lists of results what they agree on.
  virtual void CancelOut(std::vector<std::string>& expected,
                         std::vector<std::string>& actual) const = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_NOTATION_H_
