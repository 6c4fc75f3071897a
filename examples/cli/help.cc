#include "help.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "seacoral/text.h"

namespace seacoral::cli {
namespace {

constexpr const char* kUsage =
#include "embedded/usage.txt.inc"
    ;

std::string Paragraph(const std::string& text) {
  constexpr size_t kWidth = 80;
  const std::string indent = "     ";
  std::string lines;
  std::string line = indent;
  for (const absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty())) {
    if (line.size() + word.size() >= kWidth) lines += std::exchange(line, indent) + "\n";
    absl::StrAppend(&line, " ", word);
  }
  return lines + line + "\n";
}

std::string HelpEntry(const Option& option) {
  std::vector<std::string> flags = option.flags;
  std::erase_if(flags, [](const std::string& flag) { return !absl::StartsWith(flag, "--"); });
  const bool is_switch = option.type == Option::Type::kBool;
  const bool has_default = !option.default_value.empty() && option.default_value != "false";
  return absl::StrCat(
      "  ", absl::StrJoin(flags, ", "),
      is_switch ? "" : " " + absl::AsciiStrToUpper(option.TypeName()), "\n",
      Paragraph(option.help + (has_default ? " Default: " + option.default_value : "")));
}

}  // namespace

std::string Help(const std::vector<Option>& options) {
  std::string text = kUsage;
  std::string current;
  for (const Option& option : options) {
    if (option.inert) continue;
    const std::string section = option.key.substr(0, option.key.find('.'));
    if (std::exchange(current, section) != section) absl::StrAppend(&text, "\n[", section, "]\n");
    text += HelpEntry(option);
  }
  return text;
}

std::string ToolList(const std::vector<Tool>& tools) {
  if (tools.empty()) return "No analyzer plugin was found.\n";
  std::string text;
  for (const Tool& tool : tools) {
    std::vector<std::string> abilities;
    if (tool.makes_tests) abilities.emplace_back("makes tests");
    if (tool.proves) abilities.emplace_back("proves labels uncoverable");
    if (tool.takes_seeds) abilities.emplace_back("takes seeds");
    if (tool.runs_only_if_named) abilities.emplace_back("runs only if run.tools names it");
    const char* state = tool.state == Tool::State::kOff ? ": off\n" : ": unavailable\n";
    absl::StrAppend(&text, OneLine(tool.name), tool.version.empty() ? "" : " ",
                    OneLine(tool.version), tool.unavailable.empty() ? ": found\n" : state);
    for (const std::string& line : {tool.unavailable, tool.program, tool.summary,
                                    absl::StrJoin(abilities, ", "), tool.path.string()}) {
      if (!line.empty())
        absl::StrAppend(&text, "  ", absl::StrReplaceAll(line, {{"\n", "\n  "}}), "\n");
    }
  }
  return text;
}

}  // namespace seacoral::cli
