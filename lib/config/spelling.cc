#include "lib/config/spelling.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "lib/config/options.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using Words = std::vector<std::string>;

bool IsNear(absl::string_view word, absl::string_view known) {
  return EditDistance(word, known) <= std::max(word.size(), known.size()) / 4;
}

Words Sections(const std::vector<Option>& options) {
  Words sections;
  for (const Option& option : options) {
    const std::string section = SectionOf(option.key);
    if (std::ranges::find(sections, section) == sections.end()) sections.push_back(section);
  }
  return sections;
}

// Whether these names, under the heading `section`, were plainly meant for the section `core`.
bool HoldsKeysOf(const std::string& core, const std::string& section, const Words& names) {
  const size_t held = std::ranges::count_if(names, [&](const std::string& name) {
    const Declaration* declaration = FindDeclaration(absl::StrCat(core, ".", name));
    return declaration != nullptr && !declaration->inert;
  });
  // Any plugin may have a `seed` or a `time`, so a single short key counts only if the heading is
  // also close to the section's name.
  if (names.size() == 1 && names[0].size() <= 4 && EditDistance(section, core) > 1) return false;
  return held * 2 > names.size();
}

absl::Status Unknown(const char* what, const std::string& word, const Words& known) {
  return absl::InvalidArgumentError(
      absl::StrCat("unknown ", what, " ", Quoted(word), DidYouMean(word, known)));
}

// The key that `--NAME-KEY` stands for, if NAME is a section here or may be a plugin's.
std::optional<std::string> KeyOfUnlistedFlag(const std::string& flag, const Words& flags,
                                             const Words& sections) {
  const size_t dash = flag.find('-', 3);
  if (!absl::StartsWith(flag, "--") || dash == std::string::npos || dash + 1 == flag.size()) {
    return std::nullopt;
  }
  const std::string name = flag.substr(2, dash - 2);
  const std::string key = absl::StrCat(name, ".", flag.substr(dash + 1));
  if (const Declaration* pattern = FindDeclaration(key);
      pattern != nullptr && absl::StrContains(pattern->key, '*')) {
    return key;
  }
  const auto resembles_flag = [&](const std::string& known) {
    return absl::StartsWith(known, flag.substr(0, dash + 1)) || known == flag.substr(0, dash) ||
           IsNear(flag.substr(2), absl::StripPrefix(known, "--"));
  };
  const auto resembles_section = [&](const std::string& known) {
    return IsNear(name, known) || absl::StartsWith(known, name + "-");
  };
  if (absl::StrContains(name, '.') || std::ranges::any_of(flags, resembles_flag) ||
      std::ranges::any_of(sections, resembles_section)) {
    return std::nullopt;
  }
  return key;
}

}  // namespace

bool IsKnownSection(const std::string& section, const std::vector<Option>& options) {
  return std::ranges::count(Sections(options), section) > 0;
}

absl::Status UnknownKey(const std::string& key, const std::vector<Option>& options) {
  const std::string section = SectionOf(key);
  const std::string name = NameOf(key);
  // A close match wins in any section. Failing that, a key of the same section is preferred.
  const auto rank = [&](const Option& option) {
    const std::string known = NameOf(option.key);
    const bool near = IsNear(name, known);
    const bool elsewhere = SectionOf(option.key) != section;
    return std::tuple(!near, !near && option.inert, !near && elsewhere, EditDistance(name, known),
                      elsewhere, option.inert);
  };
  const Option& nearest = *std::ranges::min_element(options, {}, rank);
  if (NameOf(nearest.key) != name) return Unknown("key", key, {nearest.key});
  return absl::InvalidArgumentError(absl::StrCat("unknown key ", Quoted(key), "; did you mean ",
                                                 Quoted(nearest.key), "? It belongs under [",
                                                 SectionOf(nearest.key), "]"));
}

absl::Status CheckForeignSection(const std::string& section, const Words& names,
                                 const std::vector<Option>& options) {
  Words meant = Sections(options);
  std::erase_if(meant, [&](const std::string& known) {
    return !IsNear(section, known) && !HoldsKeysOf(known, section, names);
  });
  return meant.empty() ? absl::OkStatus() : Unknown("section", section, meant);
}

absl::StatusOr<Option> FindFlag(const std::string& flag, const Words& host_flags,
                                const std::vector<Option>& options) {
  Words flags = host_flags;
  Words meant;
  for (const Option& option : options) {
    if (std::ranges::find(option.flags, flag) != option.flags.end()) return option;
    flags.insert(flags.end(), option.flags.begin(), option.flags.end());
    // As in --run-time or --oracle, where the flags are --time and --fixtures-oracle.
    const std::string name = NameOf(option.key);
    if (!option.flags.empty() && !option.inert &&
        (flag == "--" + name || flag == absl::StrCat("--", SectionOf(option.key), "-", name))) {
      meant.push_back(option.flags[0]);
    }
  }
  if (!meant.empty()) return Unknown("flag", flag, meant);
  const auto is_near = [&](const std::string& known) { return IsNear(flag, known); };
  if (!absl::StartsWith(flag, "--") && std::ranges::none_of(flags, is_near)) {
    return absl::InvalidArgumentError(
        absl::StrCat("unknown flag ", Quoted(flag),
                     "; the compiler's flags go in --c-pre-processor-flags or --c-linker-flags"));
  }
  const std::optional<std::string> key = KeyOfUnlistedFlag(flag, flags, Sections(options));
  if (!key.has_value()) return Unknown("flag", flag, flags);
  return Option{.key = *key, .flags = {flag}, .inert = true};
}

}  // namespace seacoral
