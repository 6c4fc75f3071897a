#include "lib/c/unit/link_line.h"

#include <iomanip>
#include <sstream>

#include "absl/strings/str_cat.h"

namespace seacoral {

absl::StatusOr<std::vector<std::string>> ReadLinkLine(absl::string_view printed) {
  const size_t last_command = printed.rfind("\n \"");
  if (last_command == absl::string_view::npos)
    return absl::InternalError(absl::StrCat("Clang names no linker:\n", printed));
  std::istringstream line{std::string(printed.substr(last_command))};
  std::vector<std::string> words;
  for (std::string word; line >> std::quoted(word);) words.push_back(word);
  return words;
}

}  // namespace seacoral
