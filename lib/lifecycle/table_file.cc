#include "lib/lifecycle/table_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/config/toml_file.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;

absl::Status Malformed(const std::string& shown, const toml::source_region& region,
                       absl::string_view why) {
  return absl::DataLossError(StrCat(shown, ":", region.begin.line, ": ", why));
}

// C is full of quotes and backslashes, which a literal string leaves as they are.
std::string InQuotes(const std::string& text) {
  const bool is_literal =
      text.find_first_of("\"\\") != std::string::npos &&
      std::ranges::all_of(text, [](char c) { return absl::ascii_isprint(c) && c != '\''; });
  return is_literal ? StrCat("'", text, "'") : TomlString(text);
}

absl::Status ReadValues(const toml::table& table, const std::string& shown, TableFile::Table& to) {
  for (const auto& [key, node] : table) {
    std::vector<TestText::Line>& lines = to.values[std::string(key.str())];
    std::vector<const toml::node*> items = {&node};
    if (const toml::array* array = node.as_array()) {
      items.clear();
      for (const toml::node& item : *array) items.push_back(&item);
    }
    for (const toml::node* item : items) {
      if (!item->is_string()) return Malformed(shown, item->source(), "expected text in quotes");
      lines.push_back({item->as_string()->get(), item->source().begin.line});
    }
  }
  return absl::OkStatus();
}

std::string Paragraph(const std::vector<std::string>& lines, size_t begin, size_t end) {
  const std::string text =
      absl::StrJoin(absl::MakeConstSpan(lines).subspan(begin, end - begin), "\n");
  const absl::string_view bare = absl::StripAsciiWhitespace(text);
  return bare.empty() ? "" : StrCat(bare, "\n");
}

}  // namespace

absl::Status CheckNoConflict(const std::string& text, const std::string& shown) {
  uint32_t number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StartsWith(line, "<<<<<<<") || absl::StartsWith(line, ">>>>>>>")) {
      return absl::DataLossError(
          StrCat(shown, ":", number, ": this marks a merge conflict; resolve it first"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<TableFile> TableFile::Read(const std::filesystem::path& file,
                                          const std::string& shown) {
  TableFile read;
  if (std::error_code error; !std::filesystem::exists(file, error)) return read;
  SC_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  const std::string text =
      absl::StrReplaceAll(ToUtf8(absl::StripPrefix(bytes, "\xEF\xBB\xBF")), {{"\r\n", "\n"}});
  SC_RETURN_IF_ERROR(CheckNoConflict(text, shown));
  SC_RETURN_IF_ERROR(CheckKeyDepth(text, shown));
  toml::table root;
  try {
    root = toml::parse(text);
  } catch (const toml::parse_error& error) {
    return Malformed(shown, error.source(), std::string(error.description()));
  }

  const std::vector<std::string> lines = absl::StrSplit(text, '\n');
  std::map<size_t, std::string*> starts = {{0, &read.preamble}};
  for (const auto& [name, node] : root) {
    size_t start = name.source().begin.line - 1;
    if (!node.is_table() ||
        !absl::StartsWith(absl::StripLeadingAsciiWhitespace(lines[start]), "[")) {
      return Malformed(shown, name.source(), "expected a heading such as [name]");
    }
    Table& table = read.tables[std::string(name.str())];
    table.place = StrCat(shown, ":", start + 1);
    SC_RETURN_IF_ERROR(ReadValues(*node.as_table(), shown, table));
    while (start > 0 && lines[start - 1].starts_with('#')) --start;
    starts[start] = &table.text;
  }
  for (auto part = starts.begin(); part != starts.end(); ++part) {
    const auto next = std::next(part);
    *part->second =
        Paragraph(lines, part->first, next == starts.end() ? lines.size() : next->first);
  }
  return read;
}

TableFile::Table& TableFile::Start(const std::string& name) {
  Table& table = tables[name];
  // The comments above it stay.
  size_t heading = 0;
  while (table.text[heading] == '#') heading = table.text.find('\n', heading) + 1;
  table.text = StrCat(table.text.substr(0, heading), "[", name, "]\n");
  table.values.clear();
  return table;
}

std::string TableFile::Text() const {
  std::string text = preamble;
  for (const auto& [name, table] : tables)
    absl::StrAppend(&text, text.empty() ? "" : "\n", table.text);
  return text;
}

absl::Status TableFile::Table::Check(const std::vector<std::string>& needed,
                                     const std::vector<std::string>& others) const {
  std::vector<std::string> known = needed;
  known.insert(known.end(), others.begin(), others.end());
  for (const auto& [key, lines] : values) {
    if (std::ranges::count(known, key) > 0) continue;
    return absl::DataLossError(
        StrCat(place, ": unknown key ", Quoted(key), DidYouMean(key, known)));
  }
  for (const std::string& key : needed) {
    if (absl::StripAsciiWhitespace(Get(key)).empty()) {
      return absl::DataLossError(StrCat(place, ": this entry needs its ", Quoted(key)));
    }
  }
  return absl::OkStatus();
}

std::string TableFile::Table::Get(const std::string& key) const {
  const auto found = values.find(key);
  if (found == values.end()) return "";
  return absl::StrJoin(found->second, "\n",
                       [](std::string* out, const TestText::Line& line) { *out += line.text; });
}

void TableFile::Table::Add(const std::string& key, const std::string& value) {
  values[key] = {{value}};
  absl::StrAppend(&text, key, " = ", InQuotes(value), "\n");
}

void TableFile::Table::AddList(const std::string& key, const std::vector<TestText::Line>& items) {
  values[key] = items;
  absl::StrAppend(&text, key, " = [", items.empty() ? "" : "\n");
  for (const TestText::Line& item : items) absl::StrAppend(&text, "  ", InQuotes(item.text), ",\n");
  text += "]\n";
}

}  // namespace seacoral
