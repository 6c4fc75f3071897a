#include "lib/c/export/c_notation.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "lib/c/export/shorthand.h"
#include "lib/c/export/test_case.h"
#include "lib/c/export/test_title.h"
#include "lib/c/unit/library_calls.h"
#include "lib/c/unit/streams.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/test_notation.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

// Gives each float of `actual` its expected value, if the exported test would take the two as
// equal.
void RoundToExpected(const InputModel& model, const Outcome& expected, Outcome& actual) {
  for (Outcome::Check& check : actual.checks) {
    const Type& type = model.types[check.type];
    const auto wanted = std::ranges::find(expected.checks, check.place, &Outcome::Check::place);
    if (type.kind != Type::kFloat || wanted == expected.checks.end()) continue;
    const long double value = ToReal(wanted->bytes);
    const double tolerance = type.size == model.target.float_size ? 1e-5 : 1e-12;
    if (std::isfinite(value) &&
        std::abs(value - ToReal(check.bytes)) <= tolerance * std::max(1.0L, std::abs(value)))
      check.bytes = wanted->bytes;
  }
}

pb::Test ToTest(const ParsedTest& parsed) {
  pb::Test test;
  test.set_language("c");
  test.set_inputs(Serialize(parsed.instance.inputs));
  test.set_outcome(Serialize(parsed.outcome));
  return test;
}

class CNotation : public Notation {
 public:
  explicit CNotation(const CUnit& unit) : whole_(unit), unit_(unit.code) {}

  absl::StatusOr<TestText> Write(const pb::Test& test) const override {
    SC_ASSIGN_OR_RETURN(const Instance instance, InstantiateStored(unit_.model, test.inputs()));
    SC_ASSIGN_OR_RETURN(const Outcome outcome, ParseOutcome(test.outcome()));
    const TestText printed = PrintTest(unit_.model, instance, outcome);
    TestText whole = printed;
    StateWhetherStubsAnswer(false, whole);
    TestText shortened = Shortened(unit_.model, whole);
    // The short forms cannot say everything, such as a pointer into a later call's argument.
    const absl::StatusOr<ParsedTest> again = Parse(shortened);
    const bool reads_back = again.ok() && again->instance.inputs == instance.inputs &&
                            PrintTest(unit_.model, instance, again->outcome) == printed;
    return reads_back ? shortened : whole;
  }

  std::vector<std::string> Titles(const pb::Test& test, const std::string& shows,
                                  const std::vector<pb::Test>& all) const override {
    const absl::StatusOr<Instance> instance = InstantiateStored(unit_.model, test.inputs());
    const absl::StatusOr<Outcome> outcome = ParseOutcome(test.outcome());
    if (!instance.ok() || !outcome.ok()) return {};
    return TestTitles(whole_, test, *instance, *outcome, shows, all);
  }

  absl::StatusOr<pb::Test> Read(const TestText& text) const override {
    SC_ASSIGN_OR_RETURN(const ParsedTest parsed, Parse(text));
    return ToTest(parsed);
  }

  TestCase CaseOf(const TestText& text) const override {
    const TestText lines = OneValuePerLine(text);
    const absl::StatusOr<ParsedTest> parsed = Parse(lines);
    return CaseOfLines(lines, [&](uint32_t line) {
      const bool is_known = parsed.ok() && parsed->types.contains(line);
      return is_known ? &unit_.model.types[parsed->types.at(line)] : nullptr;
    });
  }

  absl::StatusOr<pb::Test> ReadCase(const TestCase& given) const override {
    TestCase data = given;
    for (TestValue& value : data.expected) CompleteResult(unit_.model, value);
    const std::set<std::string> stubs = Stubs();
    for (const StubAnswer& answer : data.stubs) {
      if (stubs.contains(answer.function)) continue;
      return absl::InvalidArgumentError("it calls no stub " + Quoted(answer.function) +
                                        DidYouMean(answer.function, {stubs.begin(), stubs.end()}));
    }
    TestText whole = Expanded(unit_.model, LinesOfCase(data));
    // An object that a call makes has a line of zeros, which would ask for a block.
    for (const EarlierCall& call : data.earlier_calls)
      std::erase_if(whole.inputs,
                    [&](const auto& line) { return line.text == call.object + " = {}"; });
    SC_ASSIGN_OR_RETURN(whole.inputs, CompleteInputs(unit_.model, whole.inputs));
    StateWhetherStubsAnswer(true, whole);
    const absl::StatusOr<ParsedTest> parsed = ParseTest(unit_.model, whole);
    // These lines are in no file, so they have no numbers.
    if (!parsed.ok())
      return absl::InvalidArgumentError(
          absl::StripSuffix(absl::StripPrefix(parsed.status().message(), "0: "), " any more"));
    if (!parsed->is_exact) return absl::InvalidArgumentError(RuledOut(*parsed, data));
    for (const Outcome::Check& check : parsed->outcome.checks) {
      if (check.place.root == Outcome::Place::kNowhere)
        return absl::InvalidArgumentError(Quoted(check.bytes) + " is no result that it can have");
    }
    return ToTest(*parsed);
  }

  bool ReadsExactly(const TestText& text) const override {
    const absl::StatusOr<ParsedTest> parsed = Parse(text);
    return parsed.ok() && parsed->is_exact;
  }

  std::string WhyOtherValues(const TestText& text) const override {
    const absl::StatusOr<ParsedTest> parsed = Parse(text);
    return parsed.ok() && !parsed->keeps_values ? RuledOut(*parsed, CaseOf(text)) : "";
  }

  std::set<std::string> Stubs() const override {
    std::set<std::string> names;
    for (const Stub& stub : unit_.stubs) names.insert(stub.name);
    return names;
  }

  std::set<std::string> StubsIn(const TestText& text) const override {
    return seacoral::StubsIn(Expanded(unit_.model, text));
  }

  absl::StatusOr<Difference> Compare(const pb::Test& expected,
                                     const pb::Test& actual) const override {
    SC_ASSIGN_OR_RETURN(const Instance instance, InstantiateStored(unit_.model, expected.inputs()));
    SC_ASSIGN_OR_RETURN(const Outcome before, ParseOutcome(expected.outcome()));
    SC_ASSIGN_OR_RETURN(Outcome now, ParseOutcome(actual.outcome()));
    if (before.varies) return Difference();
    // People do not count blocks in the tests that they write, and nor did the first release.
    if (!before.blocks_gained.has_value()) now.blocks_gained.reset();
    if (before.blocks_gained.has_value() && !now.blocks_gained.has_value() && !now.exit_status)
      now.blocks_gained = whole_.may_use_heap ? before.blocks_gained : 0;
    if (std::ranges::any_of(unit_.external_calls, IsInexactMath))
      RoundToExpected(unit_.model, before, now);
    const auto lines = [&](const Outcome& outcome) {
      return TextsOf(PrintTest(unit_.model, instance, outcome).results);
    };
    Difference difference = {.actual = lines(now)};
    for (const std::string& line : lines(before)) {
      const auto same = std::ranges::find(difference.actual, line);
      same != difference.actual.end() ? void(difference.actual.erase(same))
                                      : difference.expected.push_back(line);
    }
    const bool is_only_order =
        difference.expected.empty() && difference.actual.empty() && before.calls != now.calls;
    if (!is_only_order || unit_.has_unordered_calls)
      return Difference{ShortResults(instance, difference.expected),
                        ShortResults(instance, difference.actual)};
    return Difference{lines({.calls = before.calls}), lines({.calls = now.calls})};
  }

 private:
  std::string RuledOut(const ParsedTest& parsed, const TestCase& given) const {
    const TestCase nearest = CaseOf(Write(ToTest(parsed)).value_or(TestText()));
    for (const TestValue& value : given.inputs) {
      const auto other = std::ranges::find(nearest.inputs, value.name, &TestValue::name);
      if (other == nearest.inputs.end() ||
          (other->kind == value.kind && other->value == value.value))
        continue;
      return absl::StrCat("its types, the settings or what is inferred rule these inputs out: ",
                          Quoted(value.name), " would be ", other->text);
    }
    return "its types, the settings or what is inferred rule these inputs out; the nearest are " +
           Summarize(unit_.model, parsed.instance);
  }

  absl::StatusOr<ParsedTest> Parse(const TestText& text) const {
    TestText whole = Expanded(unit_.model, text);
    StateWhetherStubsAnswer(true, whole);
    return ParseTest(unit_.model, whole);
  }

  // In test data of release 0.1 no stream has contents, and a stub answers each call on one. So a
  // test that names such a stub means that, unless it says otherwise.
  void StateWhetherStubsAnswer(bool they_do, TestText& text) const {
    const std::string name = absl::StrCat("::sc_io.", kStubsAnswer);
    const std::set<std::string> named = seacoral::StubsIn(text);
    const auto is_named = [&](const Stub& stub) {
      return UsesStream(stub) && named.contains(stub.name);
    };
    const auto says_so = [&](const TestText::Line& line) { return line.text.starts_with(name); };
    if (std::ranges::any_of(unit_.stubs, is_named) && std::ranges::none_of(text.inputs, says_so))
      text.inputs.push_back({absl::StrCat(name, " = ", they_do ? 1 : 0)});
  }

  std::vector<std::string> ShortResults(const Instance& instance,
                                        const std::vector<std::string>& lines) const {
    TestText text = PrintTest(unit_.model, instance, {});
    for (const std::string& line : lines) text.results.push_back({line});
    return TextsOf(Shortened(unit_.model, text).results);
  }

  const CUnit& whole_;
  const UnitCode& unit_;
};

}  // namespace

std::unique_ptr<Notation> MakeCNotation(const CUnit& unit) {
  return std::make_unique<CNotation>(unit);
}

}  // namespace seacoral
