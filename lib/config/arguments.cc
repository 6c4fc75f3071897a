// The part of Choices that writes them as a command line again.

#include <algorithm>
#include <array>

#include "absl/strings/str_join.h"
#include "lib/config/choices.h"
#include "lib/config/options.h"
#include "lib/config/words.h"
#include "lib/support/files.h"

namespace seacoral {
namespace {

constexpr std::array kProjectSections = {"project",     "pointer-handling", "fixtures",
                                         "build-tools", "test-runner",      "export"};
constexpr std::array kProjectKeys = {"run.workdir", "run.output", "run.plugin-dirs", "rte.ignore"};

}  // namespace

Settings::Names Choices::Arguments(const std::filesystem::path& project_dir) const {
  Settings::Names words;
  if (file_name_ != kConfigFileName) words.push_back("--config=" + file_name_);
  for (const auto& [key, entry] : entries_) {
    const Declaration* declaration = FindDeclaration(key);
    const bool is_of_project = std::ranges::count(kProjectSections, SectionOf(key)) +
                                   std::ranges::count(kProjectKeys, key) >
                               0;
    if (!entry.place.empty() || !is_of_project || declaration == nullptr || declaration->inert)
      continue;
    Items items = GetList(key);
    for (std::string& item : items) {
      if (declaration->meaning == Meaning::kPath) item = DisplayPath(item, project_dir);
      // As words of their own, files may have commas in their names.
      if (key == "project.files") words.push_back(item.starts_with('-') ? "./" + item : item);
    }
    if (key == "project.files") continue;
    const bool are_flags = declaration->meaning == Meaning::kCompilerFlags;
    words.push_back(ToOption(*declaration).flags[0] + "=" +
                    (are_flags ? JoinWords(items) : absl::StrJoin(items, ",")));
  }
  return words;
}

}  // namespace seacoral
