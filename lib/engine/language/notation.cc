#include "lib/engine/language/notation.h"

namespace seacoral {

TestCase LinesAsCase(const TestText& text) {
  const auto as_value = [](const TestText::Line& line) {
    return TestValue{.value = line.text, .kind = TestValue::Kind::kOther, .text = line.text};
  };
  TestCase data;
  for (const TestText::Line& line : text.inputs) data.inputs.push_back(as_value(line));
  for (const TestText::Line& line : text.results) data.expected.push_back(as_value(line));
  return data;
}

absl::StatusOr<pb::Test> Notation::ReadCase(const TestCase& data) const {
  TestText text;
  for (const TestValue& value : data.inputs) text.inputs.push_back({value.value});
  for (const TestValue& value : data.expected) text.results.push_back({value.value});
  return Read(text);
}

}  // namespace seacoral
