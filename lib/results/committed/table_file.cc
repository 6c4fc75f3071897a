#include "lib/results/committed/table_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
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

absl::StatusOr<std::vector<TestText::Line>> ReadValues(const toml::node& node,
                                                       const std::string& shown) {
  std::vector<const toml::node*> items = {&node};
  if (const toml::array* array = node.as_array()) {
    items.clear();
    for (const toml::node& item : *array) items.push_back(&item);
  }
  std::vector<TestText::Line> values;
  for (const toml::node* item : items) {
    std::ostringstream text;
    if (item->is_date()) {
      text << *item->as_date();
    } else if (item->is_string()) {
      text << item->as_string()->get();
    } else {
      return Malformed(shown, item->source(), "expected text in quotes");
    }
    values.push_back({text.str(), item->source().begin.line});
  }
  return values;
}

// From its `#` on. Empty if the line has none.
std::string CommentOf(const std::string& line) {
  char quote = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    if (quote == 0 && line[i] == '#') return line.substr(i);
    if (quote == '"' && line[i] == '\\') {
      ++i;
    } else if (quote == 0 ? line[i] == '"' || line[i] == '\'' : line[i] == quote) {
      quote = quote == 0 ? line[i] : '\0';
    }
  }
  return "";
}

std::string WithComment(const std::string& line, const std::string& comment) {
  return comment.empty() ? line : StrCat(line, " ", comment);
}

std::string FirstWord(const std::string& text) { return text.substr(0, text.find(' ')); }

std::string Paragraph(const std::vector<std::string>& lines) {
  const std::string text = absl::StrJoin(lines, "\n");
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
  if (std::error_code error; !std::filesystem::exists(file, error)) return TableFile();
  SC_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  return Parse(bytes, shown);
}

absl::StatusOr<TableFile> TableFile::Parse(const std::string& bytes, const std::string& shown) {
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
  TableFile read;
  // By the index of its first line, each part and the table that it is of.
  std::map<size_t, std::pair<Table*, Table::Part>> starts;
  for (const auto& [name, node] : root) {
    size_t start = name.source().begin.line - 1;
    if (!node.is_table() ||
        !absl::StartsWith(absl::StripLeadingAsciiWhitespace(lines[start]), "[")) {
      return Malformed(shown, name.source(), "expected a heading such as [name]");
    }
    Table& table = read.tables[std::string(name.str())];
    table.place_ = StrCat(shown, ":", start + 1);
    while (start > 0 && lines[start - 1].starts_with('#')) --start;
    starts[start] = {&table, {}};
    for (const auto& [key, value] : *node.as_table()) {
      SC_ASSIGN_OR_RETURN(std::vector<TestText::Line> values, ReadValues(value, shown));
      starts[key.source().begin.line - 1] = {&table, {std::string(key.str()), std::move(values)}};
      starts.try_emplace(value.source().end.line, &table, Table::Part());
    }
  }
  const auto slice = [&](size_t begin, auto next) {
    const size_t end = next == starts.end() ? lines.size() : next->first;
    return std::vector(lines.data() + std::min(begin, lines.size()),
                       lines.data() + std::min(end, lines.size()));
  };
  read.preamble = Paragraph(slice(0, starts.begin()));
  for (auto start = starts.begin(); start != starts.end(); ++start) {
    auto& [table, part] = start->second;
    part.lines = slice(start->first, std::next(start));
    part.first_line = start->first + 1;
    table->parts_.push_back(std::move(part));
  }
  return read;
}

TableFile::Table& TableFile::Open(const std::string& name) {
  Table& table = tables[name];
  if (table.parts_.empty()) table.parts_.push_back({.lines = {StrCat("[", name, "]")}});
  return table;
}

void TableFile::Rename(const std::string& from, const std::string& to) {
  auto entry = tables.extract(from);
  for (std::string& line : entry.mapped().parts_.front().lines) {
    if (!absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "[")) continue;
    line = WithComment(StrCat("[", to, "]"), CommentOf(line));
  }
  entry.key() = to;
  tables.insert(std::move(entry));
}

std::string TableFile::Text() const {
  std::string text = preamble;
  for (const auto& [name, table] : tables) {
    std::vector<std::string> lines;
    for (const Table::Part& part : table.parts_) {
      lines.insert(lines.end(), part.lines.begin(), part.lines.end());
    }
    absl::StrAppend(&text, text.empty() ? "" : "\n", Paragraph(lines));
  }
  return text;
}

absl::Status TableFile::Table::Check(const std::vector<std::string>& needed,
                                     const std::vector<std::string>& others) const {
  std::vector<std::string> known = needed;
  known.insert(known.end(), others.begin(), others.end());
  for (const Part& part : parts_) {
    if (part.key.empty() || std::ranges::count(known, part.key) > 0) continue;
    return absl::DataLossError(
        StrCat(place_, ": unknown key ", Quoted(part.key), DidYouMean(part.key, known)));
  }
  for (const std::string& key : needed) {
    if (absl::StripAsciiWhitespace(Get(key)).empty()) {
      return absl::DataLossError(StrCat(place_, ": this entry needs its ", Quoted(key)));
    }
  }
  return absl::OkStatus();
}

const TableFile::Table::Part* TableFile::Table::Find(const std::string& key) const {
  const auto found = std::ranges::find(parts_, key, &Part::key);
  return found != parts_.end() ? &*found : nullptr;
}

// A new key follows the last, and so comes before the blank line that ends the table.
TableFile::Table::Part& TableFile::Table::FindOrAdd(const std::string& key) {
  const auto found = std::ranges::find(parts_, key, &Part::key);
  if (found != parts_.end()) return *found;
  const bool has_ending = parts_.size() > 1 && parts_.back().key.empty();
  return *parts_.insert(parts_.end() - (has_ending ? 1 : 0), {.key = key});
}

std::vector<TestText::Line> TableFile::Table::GetList(const std::string& key) const {
  return Has(key) ? Find(key)->values : std::vector<TestText::Line>();
}

std::string TableFile::Table::Get(const std::string& key) const {
  return absl::StrJoin(GetList(key), "\n",
                       [](std::string* out, const TestText::Line& line) { *out += line.text; });
}

bool TableFile::Table::HasComment() const {
  return std::ranges::any_of(parts_, [](const Part& part) {
    return std::ranges::any_of(part.lines,
                               [](const auto& line) { return !CommentOf(line).empty(); });
  });
}

void TableFile::Table::Set(const std::string& key, const std::string& value) {
  if (Has(key) && Get(key) == value) return;
  Part& part = FindOrAdd(key);
  const std::string comment = part.lines.empty() ? "" : CommentOf(part.lines.back());
  part.values = {{value}};
  part.lines = {WithComment(StrCat(key, " = ", InQuotes(value)), comment)};
}

void TableFile::Table::SetList(const std::string& key, const std::vector<TestText::Line>& items) {
  if (Has(key) && GetList(key) == items) return;
  Part& part = FindOrAdd(key);
  std::vector<std::string> comments;
  std::ranges::transform(part.lines, std::back_inserter(comments), CommentOf);
  const std::string last = comments.empty() ? "" : std::exchange(comments.back(), "");
  std::vector<std::string> lines;
  for (const TestText::Line& item : items) {
    auto old = std::ranges::find(part.values, item);
    if (old == part.values.end()) {
      old = std::ranges::find(part.values, FirstWord(item.text),
                              [](const TestText::Line& one) { return FirstWord(one.text); });
    }
    const size_t index = old != part.values.end() ? old->number - part.first_line : comments.size();
    lines.push_back(WithComment(StrCat("  ", InQuotes(item.text), ","),
                                index < comments.size() ? std::exchange(comments[index], "") : ""));
  }
  std::erase(comments, "");
  for (std::string& comment : comments) comment.insert(0, "  ");
  lines.insert(lines.begin(), comments.begin(), comments.end());
  const std::string opening = StrCat(key, " = [");
  if (!lines.empty()) lines.insert(lines.begin(), opening);
  lines.push_back(WithComment(lines.empty() ? opening + "]" : "]", last));
  part = {key, items, std::move(lines)};
}

void TableFile::Table::Remove(const std::string& key) {
  if (!Has(key)) return;
  Part& part = FindOrAdd(key);
  std::ranges::transform(part.lines, part.lines.begin(), CommentOf);
  std::erase(part.lines, "");
  part.key.clear();
  part.values.clear();
}

}  // namespace seacoral
