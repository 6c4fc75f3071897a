// Which keys a [function."PATTERN"] table may set.

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lib/config/options.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr std::array kSections = {"pointer-handling", "fixtures", "rte"};
constexpr std::array kKeys = {"project.assume", "project.ignored-globals",
                              "project.stubs",  "project.max-calls",
                              "run.time",       "run.test-timeout"};

bool IsOverridable(const std::string& key) {
  return std::ranges::count(kSections, SectionOf(key)) > 0 || std::ranges::count(kKeys, key) > 0;
}

}  // namespace

absl::StatusOr<const Declaration*> FindOverridable(const std::string& name) {
  std::vector<std::string> known;
  bool is_elsewhere = false;
  for (const Declaration& declaration : Declarations()) {
    const std::string key = declaration.key;
    const bool matches = name == key || name == NameOf(key);
    if (matches && IsOverridable(key)) return &declaration;
    is_elsewhere |= matches;
    if (IsOverridable(key)) known.push_back(SectionOf(name).empty() ? NameOf(key) : key);
  }
  return absl::InvalidArgumentError(
      is_elsewhere ? absl::StrCat(Quoted(name), " cannot differ from one function to the next")
                   : absl::StrCat("unknown key ", Quoted(name), DidYouMean(name, known)));
}

}  // namespace seacoral
