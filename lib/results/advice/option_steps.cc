#include "lib/results/advice/option_steps.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/config/options.h"
#include "lib/config/toml_file.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr double kGrowth = 4;
constexpr double kLeastSeconds = 60;

std::string Lines(const std::string& key, const std::string& value, const std::string& function) {
  const std::string table =
      FindOverridable(key).ok() ? "function." + TomlString(function) : SectionOf(key);
  return absl::StrCat("[", table, "]\n", NameOf(key), " = ", value);
}

// 0 if it is not known.
double NumberNow(const std::string& key, const std::string& reason, const Settings& settings) {
  std::map<std::string, double> numbers = {
      {"run.time", std::max(settings.run.time, kLeastSeconds / kGrowth)},
      {"run.total-time", settings.run.total_time},
      {"max-ptr-array-length", settings.pointers.max_array_length.value_or(0)},
      {"max-cstring-length", settings.pointers.max_string_length.value_or(0)},
      {"max-non-nil-ptr-depth", settings.pointers.max_depth.value_or(0)}};
  double number = numbers[key];
  const auto plugin = settings.plugin_options.find(SectionOf(key));
  if (plugin != settings.plugin_options.end() && plugin->second.contains(NameOf(key)))
    return absl::SimpleAtod(plugin->second.at(NameOf(key)), &number) ? number : 0;
  // A bound that the user has not set ends where the reason says.
  const size_t stated = reason.find(key + " = ");
  return stated == std::string::npos ? number
                                     : std::strtod(&reason[stated + key.size() + 3], nullptr);
}

// Not if tests can choose its result already, or if that only depends on its arguments.
bool IsWorthStubbing(const std::string& name, const UnitReport& unit) {
  static const std::regex steered("(__|str|mem|is|to|f|sc_).*|(m|c|re)alloc|abs");
  return !std::regex_match(name, steered) &&
         std::ranges::none_of(unit.inferences, [&](const Inference& one) {
           return absl::StrContains(one.text, "stub") &&
                  std::ranges::count(IdentifiersIn(one.text), name) > 0;
         });
}

std::vector<std::smatch> Matches(const std::string& text, const std::regex& pattern) {
  return {std::sregex_iterator(text.begin(), text.end(), pattern), {}};
}

}  // namespace

std::vector<NextStep> OptionSteps(const std::string& reason, const std::set<std::string>& calls,
                                  const UnitReport& unit, const Settings& settings) {
  static const std::regex set(R"re(; (if [^;]{1,200}), set ([\w.-]+) = (\["(\w+)"\]|\w+))re");
  static const std::regex raise(R"(raise ([\w.-]+(?: or [\w.-]+)*))");
  std::vector<NextStep> steps;
  const auto add = [&](std::string text, const std::string& key, const std::string& value) {
    const std::string lines = Lines(key, value, unit.entrypoint);
    text[0] = absl::ascii_toupper(text[0]);
    if (std::ranges::count(steps, lines, &NextStep::configuration) == 0)
      steps.push_back({text, lines});
  };
  for (const std::smatch& match : Matches(reason, set)) {
    const Settings::Names items =
        match[2] == "project.stubs" ? settings.project.stubs : Settings::Names();
    if (std::ranges::count(items, match[4].str()) > 0) continue;
    add(match[1].str() + ", configure this and run again:", match[2],
        match[4].matched ? ListWith(items, match[4]) : match[3].str());
  }
  for (const std::string& name : calls) {
    if (!IsWorthStubbing(name, unit)) continue;
    add(absl::StrCat(
            "it follows a call of ", Quoted(name),
            ". If it needs that to fail, or to give another result, stub it and run again:"),
        "project.stubs", ListWith(settings.project.stubs, name));
  }
  for (const std::smatch& match : Matches(reason, raise)) {
    const std::vector<std::string> keys = absl::StrSplit(match[1].str(), " or ");
    for (const std::string& key : keys) {
      const auto raised = std::llround(std::ceil(kGrowth * NumberNow(key, reason, settings)));
      if (raised <= 0) continue;
      add(key.ends_with("time") ? "if you expect that some input meets it, give this function more "
                                  "time and run again:"
                                : "raise " + key + " and run again:",
          key, absl::StrCat(raised));
    }
  }
  return steps;
}

std::string ListWith(Settings::Names items, const std::string& item) {
  items.push_back(item);
  for (std::string& one : items) one = TomlString(one);
  return absl::StrCat("[", absl::StrJoin(items, ", "), "]");
}

}  // namespace seacoral
