#include <algorithm>
#include <map>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/input_name.h"
#include "seacoral/model/literals.h"
#include "seacoral/model/test_notation.h"
#include "seacoral/model/test_value.h"

namespace seacoral {
namespace {

template <typename Item>
std::vector<std::string> NamesOf(const std::vector<Item>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(item.name);
  return names;
}

class InputCompleter {
 public:
  explicit InputCompleter(const InputModel& model) : model_(model) {}

  absl::Status Add(absl::string_view line) {
    line = absl::StripAsciiWhitespace(line);
    std::optional<InputName> name = TakeName(line);
    line = absl::StripAsciiWhitespace(line);
    if (!name || !absl::ConsumePrefix(&line, "="))
      return absl::InvalidArgumentError("it is not NAME = VALUE");
    SC_ASSIGN_OR_RETURN(uint32_t type, FindRoot(*name));
    for (const Path::Step& step : std::exchange(name->path.steps, {})) {
      if (step.kind == Path::Step::kMember && model_.types[type].kind == Type::kPointer)
        SC_RETURN_IF_ERROR(Advance({Path::Step::kIndex}, *name, type));
      SC_RETURN_IF_ERROR(Advance(step, *name, type));
    }
    return Set(*name, model_.types[type], absl::StripAsciiWhitespace(line));
  }

  std::vector<TestText::Line> Lines() && {
    for (const auto& [pointer, length] : lengths_) {
      std::string& value = values_[pointer];
      const TestValue given = ReadValue("", value);
      uint64_t stated = 0;
      const bool is_long_enough = given.kind == TestValue::Kind::kBlock &&
                                  absl::SimpleAtoi(given.value, &stated) && stated >= length;
      if (!is_long_enough && given.kind != TestValue::Kind::kString)
        value = absl::StrCat("new[", length, "]");
    }
    std::vector<TestText::Line> lines;
    lines.reserve(model_.parameters.size() + values_.size());
    for (const Parameter& parameter : model_.parameters)
      lines.push_back({RootText(parameter.name) + " = {}"});
    // The map has each block before its parts, and an address needs its block to be there.
    for (const bool takes_addresses : {false, true}) {
      for (const auto& [name, value] : values_) {
        if (value.starts_with('&') == takes_addresses)
          lines.push_back({absl::StrCat(name.ToText(), " = ", value)});
      }
    }
    return lines;
  }

 private:
  absl::StatusOr<uint32_t> FindRoot(InputName& name) const {
    const auto parameter = std::ranges::find(model_.parameters, name.root, &Parameter::name);
    if (!name.is_global && parameter != model_.parameters.end()) return parameter->type;
    name.is_global = true;
    const Global* global = GlobalNamed(model_, name.root);
    if (global != nullptr && global->is_input) return global->type;
    std::vector<std::string> known = NamesOf(model_.parameters);
    for (const Global& one : model_.globals) {
      if (one.is_input) known.push_back(one.name);
    }
    return absl::InvalidArgumentError(
        absl::StrCat("there is no input ", Quoted(name.root), DidYouMean(name.root, known)));
  }

  absl::Status Advance(const Path::Step& step, InputName& name, uint32_t& id) {
    const Type& type = model_.types[id];
    const Destination next = Follow(model_, id, {{step}});
    if (type.kind == Type::kPointer && !IsModelledPointer(type))
      return absl::InvalidArgumentError("what " + Quoted(name.ToText()) +
                                        " points to is not modelled");
    if (next.kind != Destination::kFound) {
      return absl::InvalidArgumentError(step.kind == Path::Step::kMember
                                            ? "there is no member " + Quoted(step.member) +
                                                  DidYouMean(step.member, NamesOf(type.fields))
                                            : absl::StrCat("there is no element ", step.index));
    }
    if (type.kind == Type::kPointer) {
      uint64_t& length = lengths_[name];
      length = std::max({length, step.index + 1, type.extent == Type::kFixed ? type.count : 0});
    }
    name.path.steps.push_back(step);
    id = next.type;
    return absl::OkStatus();
  }

  absl::Status Set(const InputName& name, const Type& type, absl::string_view text) {
    const TestValue given = ReadValue("", text);
    const bool is_string = given.kind == TestValue::Kind::kString;
    const bool has_characters = (type.kind == Type::kArray || type.kind == Type::kPointer) &&
                                model_.types[type.element].is_character;
    if (is_string && has_characters && type.kind == Type::kArray)
      return SetArray(name, type, given.value);
    if (given.kind == TestValue::Kind::kZeros && IsModelledPointer(type)) {
      uint64_t& length = lengths_[name];
      length = std::max({length, uint64_t{1}, type.extent == Type::kFixed ? type.count : 0});
      return absl::OkStatus();
    }
    std::string value(text);
    if (is_string && !type.functions.empty()) value = "function " + given.value;
    if (is_string && IsScalar(type)) {
      const bool is_character = type.is_character && given.value.size() == 1;
      value = is_character ? ScalarText(type, given.value) : given.value;
    }
    if (!Fits(type, value, has_characters))
      return absl::InvalidArgumentError("it is not a value of " + Quoted(TypeText(type)) +
                                        DidYouMean(value, NamesOf(type.enumerators)));
    values_[name] = value;
    return absl::OkStatus();
  }

  absl::Status SetArray(const InputName& name, const Type& array, const std::string& bytes) {
    if (bytes.size() > array.count)
      return absl::InvalidArgumentError("it holds " + Count(array.count, "character"));
    for (size_t i = 0; i < bytes.size(); ++i) {
      values_[{name.is_global, name.root, name.path.Index(i)}] =
          ScalarText(model_.types[array.element], bytes.substr(i, 1));
    }
    return absl::OkStatus();
  }

  static bool Fits(const Type& type, const std::string& value, bool has_characters) {
    using enum TestValue::Kind;
    const TestValue::Kind kind = ReadValue("", value).kind;
    if (kind == kZeros) return true;
    if (type.kind != Type::kPointer) return IsScalar(type) && ScalarBits(type, value).has_value();
    return kind == kString
               ? has_characters
               : kind == kNull || kind == kBlock || kind == kAddress || kind == kFunction;
  }

  const InputModel& model_;
  std::map<InputName, std::string> values_;
  std::map<InputName, uint64_t> lengths_;  // That each pointer's block needs.
};

}  // namespace

absl::StatusOr<std::vector<TestText::Line>> CompleteInputs(
    const InputModel& model, const std::vector<TestText::Line>& lines) {
  InputCompleter completer(model);
  for (const TestText::Line& line : lines) {
    if (const absl::Status added = completer.Add(line.text); !added.ok())
      return absl::InvalidArgumentError(absl::StrCat(Quoted(line.text), ": ", added.message()));
  }
  return std::move(completer).Lines();
}

void CompleteResult(const InputModel& model, TestValue& value) {
  absl::string_view rest = value.name;
  std::optional<InputName> name = TakeName(rest);
  if (!name || !rest.empty()) return;
  const InputName given = *name;
  const auto parameter = std::ranges::find(model.parameters, name->root, &Parameter::name);
  uint32_t type = model.result.type;
  if (!name->is_global && parameter != model.parameters.end()) {
    type = parameter->type;
  } else if (const Global* global = GlobalNamed(model, name->root)) {
    type = global->type;
    name->is_global = true;
  } else if (name->root != "return") {
    return;
  }
  for (const Path::Step& step : std::exchange(name->path.steps, {})) {
    const bool is_implied =
        step.kind == Path::Step::kMember && model.types[type].kind == Type::kPointer;
    const Path way = is_implied ? Path{{{Path::Step::kIndex}, step}} : Path{{step}};
    const Destination next = Follow(model, type, way);
    if (next.kind != Destination::kFound) return;
    std::ranges::copy(way.steps, std::back_inserter(name->path.steps));
    type = next.type;
  }
  if (*name != given) value.name = absl::StrReplaceAll(name->ToText(), {{"[0].", "->"}});
  if (value.kind == TestValue::Kind::kString && !model.types[type].enumerators.empty())
    value.kind = TestValue::Kind::kOther;
}

}  // namespace seacoral
