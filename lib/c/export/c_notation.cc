#include "lib/c/export/c_notation.h"

#include <algorithm>
#include <cmath>

#include "lib/c/unit/c_unit.h"
#include "lib/c/unit/library_calls.h"
#include "lib/support/status.h"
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

class CNotation : public Notation {
 public:
  explicit CNotation(const UnitCode& unit) : unit_(unit) {}

  absl::StatusOr<TestText> Write(const pb::Test& test) const override {
    SC_ASSIGN_OR_RETURN(const Instance instance, InstantiateStored(unit_.model, test.inputs()));
    SC_ASSIGN_OR_RETURN(const Outcome outcome, ParseOutcome(test.outcome()));
    return PrintTest(unit_.model, instance, outcome);
  }

  absl::StatusOr<pb::Test> Read(const TestText& text) const override {
    SC_ASSIGN_OR_RETURN(const ParsedTest parsed, ParseTest(unit_.model, text));
    pb::Test test;
    test.set_language("c");
    test.set_inputs(Serialize(parsed.instance.inputs));
    test.set_outcome(Serialize(parsed.outcome));
    return test;
  }

  bool ReadsExactly(const TestText& text) const override {
    const absl::StatusOr<ParsedTest> parsed = ParseTest(unit_.model, text);
    return parsed.ok() && parsed->is_exact;
  }

  std::set<std::string> Stubs() const override {
    std::set<std::string> names;
    for (const Stub& stub : unit_.stubs) names.insert(stub.name);
    return names;
  }

  std::set<std::string> StubsIn(const TestText& text) const override {
    return seacoral::StubsIn(text);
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
      now.blocks_gained = UsesHeap(unit_) ? before.blocks_gained : 0;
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
    if (!is_only_order || unit_.has_unordered_calls) return difference;
    return Difference{lines({.calls = before.calls}), lines({.calls = now.calls})};
  }

 private:
  const UnitCode& unit_;
};

}  // namespace

std::unique_ptr<Notation> MakeCNotation(const UnitCode& unit) {
  return std::make_unique<CNotation>(unit);
}

}  // namespace seacoral
