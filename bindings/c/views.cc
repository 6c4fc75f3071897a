#include "views.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

namespace seacoral::c_api {
namespace {

static_assert(static_cast<int>(TestValue::Kind::kOther) == SEACORAL_VALUE_OTHER &&
              static_cast<int>(SideEffect::Kind::kOther) == SEACORAL_EFFECT_OTHER);

// Reads the structs that a program hands in, and notes whether they are well formed.
class CaseReader {
 public:
  bool is_valid() const { return is_valid_; }

  static std::string Text(const char* text) { return text != nullptr ? text : ""; }

  template <typename Item>
  std::span<const Item> Items(const Item* items, size_t count) {
    is_valid_ &= items != nullptr || count == 0;
    return {items, items != nullptr ? count : 0};
  }

  TestCase Read(const seacoral_test_case& given) {
    seacoral_test_case known = {};
    std::memcpy(&known, &given, std::min(given.size, sizeof known));
    TestCase data = {.inputs = Read(known.inputs),
                     .expected = Read(known.expected),
                     .register_reads = Read(known.register_reads),
                     .first_failing_allocation = known.first_failing_allocation,
                     .last_failing_allocation = known.last_failing_allocation};
    for (const seacoral_stub_answer& one : Items(known.stubs, known.stub_count))
      data.stubs.push_back({Text(one.function), one.call, Read(one.values)});
    for (const seacoral_earlier_call& one : Items(known.earlier_calls, known.earlier_call_count)) {
      data.earlier_calls.push_back(
          {Text(one.function), Read(one.arguments), Text(one.object), std::max(one.times, 1U)});
    }
    for (const seacoral_side_effect& one : Items(known.effects, known.effect_count))
      data.effects.push_back(
          {KindOf<SideEffect::Kind>(one.kind), Text(one.subject), Read(one.values)});
    return data;
  }

 private:
  template <typename Kind>
  Kind KindOf(int number) {
    is_valid_ &= number >= 0 && number <= static_cast<int>(Kind::kOther);
    return static_cast<Kind>(number);
  }

  std::vector<TestValue> Read(seacoral_values given) {
    std::vector<TestValue> values;
    for (const seacoral_value& one : Items(given.items, given.count)) {
      const std::span<const char> bytes = Items(one.value, one.size);
      values.push_back({Text(one.name),
                        bytes.empty() ? Text(one.value) : std::string(bytes.begin(), bytes.end()),
                        KindOf<TestValue::Kind>(one.kind)});
    }
    return values;
  }

  bool is_valid_ = true;
};

}  // namespace

template <typename Items, typename View>
auto Views::Each(const Items& items, const View& view) {
  const auto array = std::make_shared<std::vector<decltype(view(items[0]))>>();
  for (const auto& item : items) array->push_back(view(item));
  arrays_.push_back(array);
  return array->data();
}

seacoral_finding Views::Of(const Finding& finding) {
  constexpr std::array kGrades = {"DEFECT", "PRECONDITION", "RESOURCE"};
  return {finding.kind.c_str(),        kGrades.at(static_cast<size_t>(finding.grade)),
          finding.file.c_str(),        finding.line,
          finding.explanation.c_str(), finding.remedy.c_str(),
          finding.fingerprint.c_str()};
}

seacoral_label Views::Of(const Label& label, const Verdict* verdict) {
  constexpr std::array kVerdicts = {"UNKNOWN", "COVERED", "UNCOVERABLE"};
  return {label.id,
          label.file.c_str(),
          label.line,
          label.function.c_str(),
          label.criterion.c_str(),
          label.predicate.c_str(),
          label.fingerprint.c_str(),
          verdict != nullptr ? kVerdicts.at(static_cast<size_t>(verdict->kind)) : "",
          verdict != nullptr ? verdict->reason.c_str() : ""};
}

seacoral_texts Views::Of(const std::vector<std::string>& texts) {
  return {Each(texts, [](const std::string& text) { return text.c_str(); }), texts.size()};
}

seacoral_test Views::Of(const char* entrypoint, const Test& test) {
  return {entrypoint,
          test.name.c_str(),
          test.id,
          test.analyzer.c_str(),
          test.inputs.c_str(),
          test.labels.data(),
          test.labels.size(),
          Of(test.requirements),
          Of(test.data),
          nullptr,
          ""};
}

seacoral_test Views::Of(const ChangedTest& test) {
  return {.entrypoint = test.entrypoint.c_str(),
          .name = test.name.c_str(),
          .analyzer = "",
          .inputs = "",
          .data = Of(test.data),
          .now = Of(test.now),
          .reason = ""};
}

seacoral_test Views::Of(const RetiredTest& test) {
  return {.entrypoint = test.entrypoint.c_str(),
          .name = test.name.c_str(),
          .analyzer = "",
          .inputs = "",
          .requirements = Of(test.requirements),
          .data = Of(test.data),
          .reason = test.reason.c_str()};
}

const seacoral_test_case* Views::Of(const TestCase& data) {
  const auto stub = [&](const StubAnswer& one) {
    return seacoral_stub_answer{one.function.c_str(), one.call, Of(one.values)};
  };
  const auto call = [&](const EarlierCall& one) {
    return seacoral_earlier_call{one.function.c_str(), Of(one.arguments), one.object.c_str(),
                                 one.times};
  };
  const auto effect = [&](const SideEffect& one) {
    return seacoral_side_effect{static_cast<int>(one.kind), one.subject.c_str(), Of(one.values)};
  };
  return Each(std::span(&data, 1), [&](const TestCase& one) {
    return seacoral_test_case{sizeof(seacoral_test_case),
                              Of(one.inputs),
                              Of(one.expected),
                              Each(one.stubs, stub),
                              one.stubs.size(),
                              Each(one.earlier_calls, call),
                              one.earlier_calls.size(),
                              Each(one.effects, effect),
                              one.effects.size(),
                              Of(one.register_reads),
                              one.first_failing_allocation,
                              one.last_failing_allocation};
  });
}

seacoral_values Views::Of(const std::vector<TestValue>& values) {
  const auto view = [](const TestValue& one) {
    return seacoral_value{one.name.c_str(), one.value.c_str(), static_cast<int>(one.kind),
                          one.value.size(), one.type.c_str(),  one.text.c_str()};
  };
  return {Each(values, view), values.size()};
}

absl::StatusOr<NewTest> ReadNewTest(const seacoral_new_test& test) {
  if (test.data == nullptr || test.data->size == 0)
    return absl::InvalidArgumentError("a new test needs its `data', with the `size' of that set");
  CaseReader reader;
  NewTest read = {CaseReader::Text(test.entrypoint), reader.Read(*test.data),
                  CaseReader::Text(test.name)};
  for (const char* id : reader.Items(test.requirements.items, test.requirements.count))
    read.requirements.push_back(CaseReader::Text(id));
  if (reader.is_valid()) return read;
  return absl::InvalidArgumentError(
      "a new test has an unknown kind, or NULL for a list that is not empty");
}

}  // namespace seacoral::c_api
