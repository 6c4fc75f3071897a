#include "seacoral/model/input_name.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "lib/support/text.h"
#include "seacoral/model/literals.h"

namespace seacoral {

using absl::ConsumePrefix;
using absl::string_view;

std::string InputName::ToText() const {
  return absl::StrCat(is_global ? "::" : "", RootText(root), path.Spell().suffix);
}

std::optional<InputName> TakeRoot(string_view& text) {
  InputName name = {.is_global = ConsumePrefix(&text, "::")};
  name.root = TakeString(text).value_or("");
  for (const bool is_bare = name.root.empty();
       is_bare && !text.empty() && (absl::ascii_isalnum(text[0]) || text[0] == '_');
       text.remove_prefix(1)) {
    name.root += text[0];
  }
  return name.root.empty() ? std::nullopt : std::optional(name);
}

string_view TakeUntil(string_view& text, const char* ends) {
  const string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(taken.size());
  return taken;
}

std::optional<InputName> TakeName(string_view& text) {
  std::optional<InputName> name = TakeRoot(text);
  const std::optional<Path> path = Path::Parse("", TakeUntil(text, " =}"));
  if (!name || !path) return std::nullopt;
  name->path = *path;
  std::ranges::replace(name->path.steps, Path::Step{Path::Step::kPointee},
                       Path::Step{Path::Step::kIndex});
  return name;
}

bool IsIdentifier(const std::string& name) {
  return std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

std::string RootText(const std::string& name) {
  return IsIdentifier(name) ? name : CStringLiteral(name);
}

}  // namespace seacoral
