#include <bit>
#include <cstdint>
#include <fstream>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "lib/support/text.h"
#include "seacoral/text.h"

namespace seacoral {
namespace {

constexpr size_t kLongestLine = 200;

class Sources {
 public:
  explicit Sources(std::filesystem::path project) : project_(std::move(project)) {}

  // Empty if the line cannot be read, or is too long to be of help.
  absl::string_view LineOf(const Label& label) {
    const auto [file, is_new] = files_.try_emplace(label.file);
    std::vector<std::string>& lines = file->second;
    if (is_new) {
      std::ifstream stream(project_ / label.file);
      for (std::string line; std::getline(stream, line);) lines.push_back(std::move(line));
    }
    if (label.line == 0 || label.line > lines.size()) return "";
    const absl::string_view line = absl::StripTrailingAsciiWhitespace(lines[label.line - 1]);
    return line.size() <= kLongestLine ? line : "";
  }

 private:
  std::filesystem::path project_;
  std::map<std::string, std::vector<std::string>> files_;
};

// What points at a column, which counts bytes from 1.
std::string Mark(absl::string_view line, uint32_t column) {
  if (line.empty()) return absl::StrCat("column ", column, ":");
  std::string mark;
  for (const char c : Printable(line.substr(0, column - 1))) {
    const bool continues_a_character = std::countl_one(static_cast<uint8_t>(c)) == 1;
    if (!continues_a_character) mark += c == '\t' ? '\t' : ' ';
  }
  return mark + "^";
}

}  // namespace

std::string LabelList(const Report& report, const std::filesystem::path& project) {
  Sources sources(project);
  std::string text;
  for (const UnitReport& unit : report.units) {
    absl::StrAppend(&text, "`", OneLine(unit.entrypoint), "' has ",
                    Count(unit.labels.size(), "label"), "\n");
    const Label* previous = nullptr;
    for (const Label& label : unit.labels) {
      const absl::string_view line = sources.LineOf(label);
      if (previous == nullptr || previous->line != label.line || previous->file != label.file ||
          previous->function != label.function) {
        absl::StrAppendFormat(&text, "\n%s:%d: in `%s'\n", OneLine(label.file), label.line,
                              OneLine(label.function));
        if (!line.empty()) absl::StrAppend(&text, "  | ", line, "\n");
      }
      absl::StrAppendFormat(&text, "  | %s %d (%s): %s\n", Mark(line, label.column), label.id,
                            label.criterion, OneLine(label.predicate));
      previous = &label;
    }
  }
  return text;
}

}  // namespace seacoral
