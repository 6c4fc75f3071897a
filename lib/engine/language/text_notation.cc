#include "lib/engine/language/text_notation.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace seacoral {
namespace {

class TextNotation : public Notation {
 public:
  absl::StatusOr<TestText> Write(const pb::Test& test) const override {
    TestText text = {.inputs = {{test.inputs()}}};
    for (const absl::string_view line : absl::StrSplit(test.outcome(), '\n', absl::SkipEmpty()))
      text.results.push_back({std::string(line)});
    return text;
  }

  absl::StatusOr<pb::Test> Read(const TestText& text) const override {
    if (text.inputs.size() != 1)
      return absl::FailedPreconditionError("its inputs are not one line");
    pb::Test test;
    test.set_inputs(text.inputs[0].text);
    test.set_outcome(
        absl::StrJoin(text.results, "\n",
                      [](std::string* out, const TestText::Line& line) { *out += line.text; }));
    return test;
  }

  absl::StatusOr<Difference> Compare(const pb::Test& expected,
                                     const pb::Test& actual) const override {
    Difference all = {TextsOf(Write(expected)->results), TextsOf(Write(actual)->results)};
    return all.expected == all.actual ? Difference() : all;
  }
};

}  // namespace

std::unique_ptr<Notation> MakeTextNotation() { return std::make_unique<TextNotation>(); }

}  // namespace seacoral
