#ifndef SEACORAL_MODEL_TEST_TEXT_H_
#define SEACORAL_MODEL_TEST_TEXT_H_

#include <cstdint>
#include <string>
#include <vector>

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

}  // namespace seacoral

#endif  // SEACORAL_MODEL_TEST_TEXT_H_
