#include "lib/results/committed/call_settings.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Pointers = Settings::Pointers;

constexpr char kEquals[] = " = ";
constexpr auto kShapes = std::to_array<std::pair<const char*, Settings::Names Pointers::*>>(
    {{"treat-pointer-as-array", &Pointers::arrays},
     {"treat-pointer-as-string", &Pointers::strings},
     {"array-size-mapping", &Pointers::size_mappings}});

std::pair<std::string, std::string> KeyAndValue(const std::string& line) {
  return absl::StrSplit(line, absl::MaxSplits(kEquals, 1));
}

// Returns whether it knows the key.
bool Apply(const std::string& line, Settings& settings) {
  const auto [key, value] = KeyAndValue(line);
  for (const auto& [name, list] : kShapes) {
    if (key != name) continue;
    (settings.pointers.*list).push_back(value);
    return true;
  }
  if (key == "stubs") settings.project.stubs.push_back(value);
  if (key == "init") settings.fixtures.init = value;
  if (key == "empty-blocks") settings.pointers.empty_blocks = true;
  if (key == "max-calls") return absl::SimpleAtoi(value, &settings.project.max_calls.emplace());
  return key == "stubs" || key == "init" || key == "empty-blocks";
}

// Whether the inputs mention any identifier of the pointer's path, not counting its struct's name.
bool Mention(const std::vector<TestText::Line>& inputs, const std::string& pointer) {
  const std::string path = pointer.substr(pointer.find('}') + 1);
  return std::ranges::any_of(IdentifiersIn(path), [&](const std::string& word) {
    return std::ranges::any_of(inputs, [&](const TestText::Line& line) {
      return std::ranges::count(IdentifiersIn(line.text), word) > 0;
    });
  });
}

bool IsOfEarlierCall(const TestText::Line& line) {
  return line.text.starts_with("::sc_set_up") || line.text.ends_with(')') ||
         line.text.ends_with(" times");
}

CallSettings LinesOf(const Settings& settings, const std::vector<TestText::Line>* inputs) {
  const auto has = [&](const std::string& word) {
    return inputs == nullptr || Mention(*inputs, word);
  };
  CallSettings lines;
  for (const auto& [name, list] : kShapes) {
    for (const std::string& pointer : settings.pointers.*list) {
      if (has(pointer)) lines.push_back(StrCat(name, kEquals, pointer));
    }
  }
  for (const std::string& name : settings.project.stubs) lines.push_back(StrCat("stubs = ", name));
  if (!settings.fixtures.init.empty()) lines.push_back(StrCat("init = ", settings.fixtures.init));
  if (settings.pointers.empty_blocks && has("new")) lines.emplace_back("empty-blocks = true");
  if (settings.project.max_calls.has_value() &&
      (inputs == nullptr || std::ranges::any_of(*inputs, IsOfEarlierCall))) {
    lines.push_back(StrCat("max-calls = ", *settings.project.max_calls));
  }
  std::ranges::sort(lines);
  return lines;
}

CallSettings FunctionsAmong(CallSettings lines) {
  std::erase_if(lines, [](const std::string& line) {
    return !line.starts_with("stubs =") && !line.starts_with("init =");
  });
  return lines;
}

bool RulesInputsOut(const Settings& settings) {
  const Pointers& pointers = settings.pointers;
  return !pointers.non_null.empty() || pointers.max_array_length || pointers.max_depth ||
         pointers.max_string_length || !settings.project.assume.empty() ||
         !settings.project.ignored_globals.empty() || settings.project.is_closed;
}

}  // namespace

CallSettings CallSettingsFor(const Settings& settings, const std::vector<TestText::Line>& inputs) {
  return LinesOf(settings, &inputs);
}

absl::Status CheckCallSetting(const std::string& line) {
  Settings ignored;
  if (Apply(line, ignored)) return absl::OkStatus();
  return absl::InvalidArgumentError(Quoted(line) + " is not a setting that a test can list");
}

bool RunTheSameFunctions(const CallSettings& one, const CallSettings& other) {
  return FunctionsAmong(one) == FunctionsAmong(other);
}

Settings WithOnly(const CallSettings& lines, Settings settings) {
  settings.pointers = {};
  Settings::Project& project = settings.project;
  project.stubs = project.assume = project.ignored_globals = {};
  project.max_calls.reset();
  project.is_closed = false;
  settings.fixtures.init.clear();
  for (const std::string& line : lines) Apply(line, settings);
  return settings;
}

CallSettings WithStubs(CallSettings lines, const std::set<std::string>& functions) {
  for (const std::string& name : functions) lines.push_back(StrCat("stubs = ", name));
  std::ranges::sort(lines);
  lines.erase(std::ranges::unique(lines).begin(), lines.end());
  return lines;
}

std::vector<CallSettings> OtherCallSettings(const CallSettings& own, const Settings& settings,
                                            const std::vector<TestText::Line>& inputs) {
  std::vector<CallSettings> others = {own};
  // People list no settings with the tests that they write, and nor did the first release.
  if (own.empty()) {
    const CallSettings present = CallSettingsFor(settings, inputs);
    others.insert(others.end(), {FunctionsAmong(present), present});
  }
  others.erase(std::ranges::unique(others).begin(), others.end());
  if (!RulesInputsOut(settings)) std::erase(others, LinesOf(settings, nullptr));
  return others;
}

}  // namespace seacoral
