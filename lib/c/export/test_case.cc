#include "lib/c/export/test_case.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/c/export/array_lines.h"
#include "lib/c/export/short_forms.h"
#include "seacoral/model/path.h"
#include "seacoral/model/test_value.h"

namespace seacoral {
namespace {

using absl::StrCat;

constexpr int64_t kMostRegisterReads = 1 << 16;

// Such as "ring#2", which starts the lines about that call's arguments.
std::string LabelOfCall(const Match& call) {
  return StrCat(call[1], "#", call[3].empty() ? "1" : call[3]);
}

// Among a stub's values, test data calls the result `result`, and a TestCase calls it `return`.
std::string WithRoot(const std::string& name, const std::string& from, const std::string& to) {
  const bool has_it = name.starts_with(from) && !IsNamePart(name[from.size()]);
  return has_it ? to + name.substr(from.size()) : name;
}

// An argument of a stub's call is written as lib/c/runtime/call_log.c has it.
TestValue ReadArgument(const std::string& text) {
  if (text == "&") return {.kind = TestValue::Kind::kNotNull, .text = text};
  if (text == "{}" || text.ends_with("'..."))
    return {.value = text, .kind = TestValue::Kind::kOther, .text = text};
  if (text.size() < 2 || !text.starts_with('\'')) return ReadValue("", text);
  TestValue bytes = {.kind = TestValue::Kind::kString, .text = text};
  for (size_t i = 1; i + 1 < text.size(); ++i) {
    int byte = static_cast<unsigned char>(text[i]);
    if (byte == '\\' && absl::SimpleHexAtoi(text.substr(i + 2, 2), &byte)) i += 3;
    bytes.value += static_cast<char>(byte);
  }
  return bytes;
}

std::string ArgumentText(const TestValue& value) {
  if (value.kind == TestValue::Kind::kNotNull) return "&";
  if (value.kind != TestValue::Kind::kString) return ValueText(value);
  std::string text = "'";
  for (const unsigned char byte : value.value) {
    const bool is_plain = absl::ascii_isprint(byte) && !absl::StrContains("'?\\", byte);
    text += is_plain ? std::string(1, byte) : StrCat("\\x", absl::Hex(byte, absl::kZeroPad2));
  }
  return text + "'";
}

class CaseReader {
 public:
  void AddInput(const std::string& line, const Type* type) {
    static const llvm::Regex of_call(R"(^(([A-Za-z0-9_]*)#([0-9]+))( returns |\.)(.*)$)");
    if (const Match call = MatchEarlierCall(line)) {
      calls_[LabelOfCall(call)] = data_.earlier_calls.size();
      data_.earlier_calls.push_back({call[4], {}, call[1], std::max<uint32_t>(call.Number(7), 1)});
    } else if (const Match read = MatchRegisterRead(line);
               read && read.Number(1) > 0 && read.Number(1) <= kMostRegisterReads) {
      std::vector<TestValue>& reads = data_.register_reads;
      reads.resize(std::max<size_t>(reads.size(), read.Number(1)), ReadValue("", "0", type));
      reads[read.Number(1) - 1] = ReadValue("", read[2], type);
    } else if (const Match failing = MatchFailingAllocations(line)) {
      data_.first_failing_allocation = failing.Number(1);
      data_.last_failing_allocation = std::max(failing.Number(1), failing.Number(3));
    } else if (const Match part{of_call, line}; !part) {
      data_.inputs.push_back(Assigned(line, type));
    } else if (calls_.contains(part[1])) {
      data_.earlier_calls[calls_[part[1]]].arguments.push_back(Assigned(part[5], type));
    } else {
      TestValue value = Assigned(part[4] == "." ? part[5] : "result = " + part[5], type);
      value.name = WithRoot(value.name, "result", "return");
      AnswerOf(part[2], part.Number(3)).values.push_back(std::move(value));
    }
  }

  void AddResult(const std::string& line, const Type* type) {
    static const llvm::Regex check("^([^ ]+) (==|!=) (.*)$");
    const Match value{check, line};
    if (!value) return data_.effects.push_back(ReadEffect(line));
    data_.expected.push_back(ReadValue(value[1], value[3], type));
    if (value[2] == "!=") data_.expected.back().kind = TestValue::Kind::kNotNull;
  }

  TestCase Take() && { return std::move(data_); }

 private:
  static TestValue Assigned(const std::string& line, const Type* type) {
    const std::pair<std::string, std::string> sides = absl::StrSplit(line, absl::MaxSplits('=', 1));
    return ReadValue(std::string(absl::StripAsciiWhitespace(sides.first)),
                     absl::StripAsciiWhitespace(sides.second), type);
  }

  static SideEffect ReadEffect(const std::string& line) {
    using enum SideEffect::Kind;
    static const llvm::Regex call(R"(^calls ([^(]+)\((.*)\)$)");
    static const llvm::Regex number(R"(^(exits with|heap blocks) \+?(.*)$)");
    static const llvm::Regex release("^(frees|closes) (.*)$");
    static const llvm::Regex output(R"(^outputs (".*") to (.*)$)");
    static const llvm::Regex access("^(reads|writes) (.*): (.*), size (.*), times (.*)$");
    if (const Match one{call, line}) {
      SideEffect effect = {kCall, one[1]};
      for (const std::string& item : ItemsOf(one[2])) effect.values.push_back(ReadArgument(item));
      return effect;
    }
    if (const Match one{number, line})
      return {one[1] == "exits with" ? kExit : kHeapBlocks, "", {ReadValue("", one[2])}};
    if (const Match one{release, line}) return {one[1] == "frees" ? kFree : kClose, one[2]};
    if (const Match one{output, line}) return {kOutput, one[2], {ReadValue("", one[1])}};
    if (const Match one{access, line}) {
      return {one[1] == "reads" ? kRead : kWrite,
              one[2],
              {ReadValue("value", one[3]), ReadValue("size", one[4]), ReadValue("times", one[5])}};
    }
    return {kOther, line};
  }

  StubAnswer& AnswerOf(const std::string& function, uint32_t call) {
    const auto found = std::ranges::find_if(data_.stubs, [&](const StubAnswer& answer) {
      return answer.function == function && answer.call == call;
    });
    return found != data_.stubs.end() ? *found : data_.stubs.emplace_back(function, call);
  }

  TestCase data_;
  std::map<std::string, size_t> calls_;  // The index of each earlier call, by its label.
};

std::string EffectLine(const SideEffect& effect) {
  std::vector<std::string> values;
  values.reserve(effect.values.size());
  for (const TestValue& value : effect.values)
    values.push_back(effect.kind == SideEffect::Kind::kCall ? ArgumentText(value)
                                                            : ValueText(value));
  const std::string all = absl::StrJoin(values, ", ");
  values.resize(3);
  switch (effect.kind) {
    case SideEffect::Kind::kCall:
      return StrCat("calls ", effect.subject, "(", all, ")");
    case SideEffect::Kind::kExit:
      return "exits with " + all;
    case SideEffect::Kind::kFree:
      return "frees " + effect.subject;
    case SideEffect::Kind::kHeapBlocks:
      return "heap blocks " + all;
    case SideEffect::Kind::kOutput:
      return StrCat("outputs ", all, " to ", effect.subject);
    case SideEffect::Kind::kClose:
      return "closes " + effect.subject;
    case SideEffect::Kind::kRead:
    case SideEffect::Kind::kWrite: {
      uint64_t value = 0;
      return StrCat(
          effect.kind == SideEffect::Kind::kRead ? "reads " : "writes ", effect.subject, ": ",
          absl::SimpleAtoi(values[0], &value) ? StrCat("0x", absl::Hex(value)) : values[0],
          ", size ", values[1], ", times ", values[2]);
    }
    default:
      return effect.subject;
  }
}

}  // namespace

TestText OneValuePerLine(const TestText& text) {
  TestText split = {.results = Unfolded(text.results)};
  for (const TestText::Line& line : Unfolded(text.inputs)) {
    const Match call = MatchEarlierCall(line.text);
    split.inputs.push_back(line);
    if (!call) continue;
    split.inputs.back().text = StrCat(call[1], call[2], " ", call[4], "()", call[6]);
    for (const std::string& argument : ItemsOf(call[5]))
      split.inputs.push_back({StrCat(LabelOfCall(call), ".", argument)});
  }
  uint32_t number = 0;
  for (TestText::Line& line : split.inputs) line.number = ++number;
  for (TestText::Line& line : split.results) line.number = ++number;
  return split;
}

TestCase CaseOfLines(const TestText& text, const std::function<const Type*(uint32_t)>& type_of) {
  CaseReader reader;
  for (const TestText::Line& line : text.inputs)
    reader.AddInput(line.text, type_of ? type_of(line.number) : nullptr);
  for (const TestText::Line& line : text.results)
    reader.AddResult(line.text, type_of ? type_of(line.number) : nullptr);
  return std::move(reader).Take();
}

TestText LinesOfCase(const TestCase& data) {
  TestText text;
  const auto add = [&](const auto&... parts) { text.inputs.push_back({StrCat(parts...)}); };
  std::map<std::string, int> counts;  // Of the calls on each object.
  for (const EarlierCall& call : data.earlier_calls) {
    const std::string label = StrCat(call.object, "#", ++counts[call.object]);
    const bool makes_object = !call.object.empty() && counts[call.object] == 1;
    add(makes_object ? call.object + " = " : label + ": ", call.function, "(), ", call.times,
        " times");
    for (const TestValue& value : call.arguments)
      add(label, ".", value.name, " = ", ValueText(value));
  }
  for (const TestValue& value : data.inputs) add(value.name, " = ", ValueText(value));
  for (const StubAnswer& answer : data.stubs) {
    for (const TestValue& value : answer.values) {
      add(answer.function, "#", answer.call, ".", WithRoot(value.name, "return", "result"), " = ",
          ValueText(value));
    }
  }
  for (size_t i = 0; i < data.register_reads.size(); ++i)
    add("register read ", i + 1, " gives ", ValueText(data.register_reads[i]));
  if (const uint32_t first = data.first_failing_allocation; first > 0)
    add("allocations ", first, " to ", std::max(first, data.last_failing_allocation), " fail");
  for (const TestValue& value : data.expected) {
    const char* sign = value.kind == TestValue::Kind::kNotNull ? " != " : " == ";
    text.results.push_back({StrCat(value.name, sign, ValueText(value))});
  }
  for (const SideEffect& effect : data.effects) text.results.push_back({EffectLine(effect)});
  return text;
}

}  // namespace seacoral
