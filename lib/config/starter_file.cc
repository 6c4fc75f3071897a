#include "lib/config/starter_file.h"

#include <map>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "lib/config/options.h"
#include "lib/config/toml_file.h"

namespace seacoral {

namespace fs = std::filesystem;

namespace {

std::string Comment(const std::string& text) {
  constexpr size_t kWidth = 80;
  std::string lines;
  std::string line = "#";
  for (const absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(" \r\n"), absl::SkipEmpty())) {
    if (line.size() + word.size() >= kWidth) lines += std::exchange(line, "#") + "\n";
    absl::StrAppend(&line, " ", word);
  }
  return lines + line + "\n";
}

// Paths are written so that the file can move with its project.
std::string Portable(const std::string& item, Meaning meaning, const fs::path& folder) {
  if (meaning == Meaning::kCompilerFlags) {
    return absl::StrReplaceAll(item, {{folder.string() + "/", ""}});
  }
  const fs::path path = item;
  if (meaning != Meaning::kPath || !path.is_absolute()) return item;
  const std::string near = path.lexically_relative(folder);
  return near.size() < item.size() ? near : item;
}

std::string TomlValue(const Option& option, const Items& value, const fs::path& folder) {
  const Declaration* declaration = FindDeclaration(option.key);
  const Meaning meaning = declaration != nullptr ? declaration->meaning : Meaning::kPlain;
  const std::string strings =
      absl::StrJoin(value, ", ", [&](std::string* text, const std::string& item) {
        *text += TomlString(Portable(item, meaning, folder));
      });
  if (option.type == Option::Type::kList) return absl::StrCat("[", strings, "]");
  if (option.type == Option::Type::kText) return value.empty() ? "\"\"" : strings;
  return value.empty() ? "N" : value[0];
}

}  // namespace

std::string StarterFile(const Choices& choices, const fs::path& folder) {
  std::error_code error;
  const fs::path base = fs::weakly_canonical(fs::absolute(folder, error), error);
  std::string text = Comment(
      "SeaCoral's configuration. Paths are relative to this file, and flags win over it. "
      "`seacoral check` validates it, and `seacoral config doc` describes every key.");
  std::string section;
  for (const Option& option : choices.Options()) {
    if (option.inert) continue;
    if (SectionOf(option.key) != section) {
      section = SectionOf(option.key);
      absl::StrAppend(&text, "\n[", section, "]\n");
    } else {
      text += "\n";
    }
    absl::StrAppend(&text, Comment(option.help), choices.IsSet(option.key) ? "" : "# ",
                    NameOf(option.key), " = ", TomlValue(option, choices.GetList(option.key), base),
                    "\n");
  }
  // TOML allows a table once only.
  std::vector<std::string> patterns;
  std::map<std::string, std::map<std::string, Items>> tables;
  for (const Entry& entry : choices.overrides()) {
    if (!tables.contains(entry.function)) patterns.push_back(entry.function);
    tables[entry.function][entry.key] = entry.items;
  }
  for (const std::string& pattern : patterns) {
    absl::StrAppend(&text, "\n[", kFunctionSection, ".", TomlString(pattern), "]\n");
    for (const auto& [key, value] : tables[pattern]) {
      const Declaration* declaration = FindDeclaration(key);
      const bool is_plain = FindOverridable(NameOf(key)).value_or(nullptr) == declaration;
      absl::StrAppend(&text, is_plain ? NameOf(key) : key, " = ",
                      TomlValue(ToOption(*declaration), value, base), "\n");
    }
  }
  return text;
}

}  // namespace seacoral
