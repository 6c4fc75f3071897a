#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "seacoral/config.h"

namespace seacoral {
namespace {

constexpr const char* kPageIntroduction =
#include "embedded/configuration.md.in.inc"
    ;

std::string Code(const std::string& text) { return text.empty() ? "" : "`" + text + "`"; }

std::string FlagsCell(const Option& option) { return Code(absl::StrJoin(option.flags, "`, `")); }

std::string TableRow(std::vector<std::string> cells) {
  for (std::string& cell : cells) absl::StrReplaceAll({{"|", "\\|"}, {"\n", " "}}, &cell);
  return absl::StrCat("| ", absl::StrJoin(cells, " | "), " |\n");
}

}  // namespace

std::string ConfigurationPage(const std::vector<Option>& options) {
  std::string page = kPageIntroduction;
  std::string current;
  for (const Option& option : options) {
    if (option.inert) continue;
    const auto [section, name] =
        std::pair<std::string, std::string>(absl::StrSplit(option.key, absl::MaxSplits('.', 1)));
    if (std::exchange(current, section) != section) {
      absl::StrAppend(&page, "\n## [", section, "]\n\n",
                      "| Key | Flag | Type | Default | Meaning |\n|---|---|---|---|---|\n");
    }
    page += TableRow({Code(name), FlagsCell(option), option.TypeName(), Code(option.default_value),
                      option.help});
  }
  return page;
}

}  // namespace seacoral
