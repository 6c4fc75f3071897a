#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lib/c/export/test_steps.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/library_calls.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/literals.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Check = Outcome::Check;

class Asserter {
 public:
  Asserter(const TestNames& names, const Outcome& outcome, StepsBySource* steps)
      : names_(names), model_(names.unit().model), outcome_(outcome), steps_(*steps) {}

  void Run() {
    std::vector<const Check*> checks;
    for (const std::vector<Check>* list : {&outcome_.checks, &outcome_.kept}) {
      for (const Check& check : *list) {
        if (IsInTest(check.place)) checks.push_back(&check);
      }
    }
    for (const Check* check : checks) {
      if (IsListed(*check)) arrays_[ArrayOf(check->place)][IndexOf(*check)] = check;
    }
    for (const Check* check : checks) IsListed(*check) ? AddArrayOf(*check) : Add(*check);
    for (const Outcome::Stream& stream : outcome_.streams) AddStream(stream);
    AddHeap();
  }

 private:
  static uint64_t IndexOf(const Check& element) { return element.place.path.steps.back().index; }

  bool IsInTest(const Outcome::Place& place) const {
    return place.root != Outcome::Place::kObject ||
           names_.IsInTest(names_.instance().objects[place.object]);
  }

  bool IsListed(const Check& check) const {
    return IsOfElement(model_, check) && model_.types[check.type].size <= sizeof(uint64_t);
  }

  void Add(const Check& check) {
    const auto [home, actual] = names_.Locate(check.place);
    steps_[home].check.push_back(Comparison(check, home, actual));
  }

  // One line for each stretch of elements, changed or not, unless that has been done.
  void AddArrayOf(const Check& element) {
    std::vector<const Check*> stretch;
    for (const auto& [index, check] : std::exchange(arrays_[ArrayOf(element.place)], {})) {
      if (!stretch.empty() && IndexOf(*stretch.back()) + 1 != index)
        AddStretch(std::exchange(stretch, {}));
      stretch.push_back(check);
    }
    if (!stretch.empty()) AddStretch(stretch);
  }

  void AddStretch(const std::vector<const Check*>& stretch) {
    const Check& first = *stretch.front();
    if (stretch.size() == 1) return Add(first);
    const Type& type = model_.types[first.type];
    std::vector<std::string> elements;
    elements.reserve(stretch.size());
    for (const Check* check : stretch) elements.push_back(check->bytes);
    const auto [home, place] =
        names_.Locate(IndexOf(first) == 0 ? ArrayOf(first.place) : first.place);
    const std::string subject = names_.speller().SubjectOf(names_.instance(), first.place);
    const std::optional<std::string> text = names_.speller().Text(subject, type, elements);
    steps_[home].check.push_back(
        {IndexOf(first) == 0 ? place : "&" + place, text ? TestLine::kBytes : TestLine::kArray,
         text ? *text : names_.speller().List(subject, type, elements),
         type.spelling.prefix.empty() ? IntegerName(type.size, type.is_signed, model_.target)
                                      : Declare(type.spelling, ""),
         stretch.size()});
  }

  TestLine RealComparison(const Check& check, const std::string& actual) const {
    const Type& type = model_.types[check.type];
    const std::string expected =
        std::isnan(ToReal(check.bytes)) ? "NAN" : Literal(type, check.bytes);
    if (std::ranges::none_of(names_.unit().external_calls, IsInexactMath))
      return {StrCat("SC_CHECK_REAL(", actual, ", ", expected, ");")};
    return {StrCat("SC_CHECK_NEAR(", actual, ", ", expected,
                   type.size == model_.target.float_size ? ", 1e-5);" : ", 1e-12);")};
  }

  TestLine IntegerComparison(const Check& check, const std::string& actual) const {
    const Type& type = model_.types[check.type];
    const std::string subject = names_.speller().SubjectOf(names_.instance(), check.place);
    const std::string expected = names_.speller().Spell(subject, type, check.bytes);
    if (type.size > sizeof(uint64_t)) return {StrCat(actual, " == ", expected), TestLine::kTrue};
    const absl::int128 value = ToInteger(check.bytes, type.is_signed);
    const bool is_wide =
        value > UINT32_MAX || value < INT32_MIN || (type.is_signed && value > INT32_MAX);
    if (type.is_signed)
      return {actual, is_wide ? TestLine::kWideSigned : TestLine::kSigned, expected};
    if (is_wide) return {actual, TestLine::kWideUnsigned, expected};
    const bool is_pattern = type.size <= sizeof(uint32_t) && names_.speller().IsMasked(subject);
    return {actual, is_pattern ? TestLine::kBitPattern : TestLine::kUnsigned, expected};
  }

  // The functions of a pointer's type are declared where its stub, which is the first, is defined.
  TestLine FunctionComparison(const Check& check, uint32_t home, const std::string& actual) const {
    const std::vector<Type::Function>& functions = model_.types[check.type].functions;
    const auto is_here = [&](const Stub& stub) {
      return stub.name == functions[0].name && stub.source == home;
    };
    if (functions.empty() || std::ranges::none_of(names_.unit().stubs, is_here))
      return {actual, TestLine::kNotNull};
    return {StrCat(actual, " == ", check.pointer.name), TestLine::kTrue};
  }

  TestLine Comparison(const Check& check, uint32_t home, const std::string& actual) const {
    if (check.place.root == Outcome::Place::kNowhere)
      return {StrCat("SC_STILL_EXPECTS(", CStringLiteral(check.bytes), ");")};
    if (check.place.is_sign) {
      const absl::int128 sign = ToInteger(check.bytes, true);
      return {StrCat(actual, sign < 0 ? " < 0" : sign > 0 ? " > 0" : " == 0"), TestLine::kTrue};
    }
    if (check.kind == Check::kText) return {actual, TestLine::kText, CStringLiteral(check.bytes)};
    if (check.kind == Check::kPointer && check.pointer.kind == Pointer::kFunction)
      return FunctionComparison(check, home, actual);
    if (check.kind == Check::kPointer && names_.HomeOf(check.pointer) == home)
      return {actual, TestLine::kSame, names_.Address(check.pointer)};
    if (check.kind != Check::kBits)
      return {actual, check.kind == Check::kNull ? TestLine::kNull : TestLine::kNotNull};
    return model_.types[check.type].kind == Type::kFloat ? RealComparison(check, actual)
                                                         : IntegerComparison(check, actual);
  }

  void AddStream(const Outcome::Stream& stream) {
    static constexpr std::array kNames = {"", "SC_STANDARD_INPUT", "SC_STANDARD_OUTPUT",
                                          "SC_STANDARD_ERROR", "SC_STREAM_OF"};
    TestNames::Located at = {names_.unit().entry.source, kNames.at(stream.kind)};
    if (stream.kind == Outcome::Stream::kObject)
      at = names_.Locate({Outcome::Place::kObject, stream.number});
    if (stream.kind == Outcome::Stream::kDescriptor) at.lvalue += StrCat("(", stream.number, ")");
    TestLines& lines = steps_[at.home].check;
    if (!stream.written.empty()) {
      lines.emplace_back(
          StrCat("SC_CHECK_WRITTEN(", at.lvalue, ", ", CStringLiteral(stream.written), ");"));
    }
    if (stream.is_closed) lines.emplace_back(StrCat("SC_CHECK_CLOSED(", at.lvalue, ");"));
  }

  void AddHeap() {
    const UnitCode& unit = names_.unit();
    // The suite cannot see the C library free a block, so check only if the code frees any itself.
    const bool frees = std::ranges::any_of(unit.external_calls, [](const std::string& name) {
      return name == "free" || name == "realloc";
    });
    for (const uint32_t object : outcome_.freed) {
      const size_t holder = names_.instance().objects[object];
      if (frees)
        steps_[names_.home(holder)].check.emplace_back(
            StrCat("SC_CHECK_FREED(", names_.name(holder), ");"));
    }
    if (outcome_.blocks_gained.has_value()) {
      steps_[unit.entry.source].check.push_back(
          {"sc_blocks_gained()", TestLine::kSigned, StrCat(*outcome_.blocks_gained)});
    }
  }

  const TestNames& names_;
  const InputModel& model_;
  const Outcome& outcome_;
  StepsBySource& steps_;
  std::map<Outcome::Place, std::map<uint64_t, const Check*>> arrays_;
};

}  // namespace

void AddOutcomeSteps(const TestNames& names, const Outcome& outcome, StepsBySource* steps) {
  Asserter(names, outcome, steps).Run();
}

}  // namespace seacoral
