#include "lib/config/toml_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/config/options.h"
#include "lib/support/files.h"
#include "lib/support/limits.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {

namespace fs = std::filesystem;

namespace {

using Form = Entry::Form;
using Member = std::pair<const toml::key*, const toml::node*>;

std::string Place(const fs::path& file, const toml::source_region& region) {
  return absl::StrCat(file.string(), ":", region.begin.line, ": ");
}

absl::StatusOr<toml::table> Parse(const fs::path& file) {
  SC_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  if (absl::StartsWith(bytes, "\xFF\xFE") || absl::StartsWith(bytes, "\xFE\xFF")) {
    return absl::InvalidArgumentError(file.string() + ":1: the file is UTF-16; save it as UTF-8");
  }
  // TOML allows UTF-8 only, but a Latin-1 comment is no reason to stop.
  const std::string text = ToUtf8(bytes);
  SC_RETURN_IF_ERROR(CheckKeyDepth(text, file));
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    return absl::InvalidArgumentError(Place(file, error.source()) +
                                      std::string(error.description()));
  }
}

// toml++ sorts by name; the first mistake in the file is the one to report.
std::vector<Member> InFileOrder(const toml::table& table) {
  std::vector<Member> members;
  for (const auto& [key, node] : table) members.emplace_back(&key, &node);
  std::ranges::sort(members, {}, [](const Member& member) { return member.first->source().begin; });
  return members;
}

std::pair<Form, Items> ReadValue(const toml::node& node) {
  if (const auto* value = node.as_string()) return {Form::kString, Items{value->get()}};
  if (const auto* value = node.as_boolean()) {
    return {Form::kBool, Items{value->get() ? "true" : "false"}};
  }
  if (const auto* value = node.as_integer()) {
    return {Form::kInteger, Items{absl::StrCat(value->get())}};
  }
  if (const auto* value = node.as_floating_point()) {
    std::string text = absl::StrFormat("%.15g", value->get());
    if (text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
    return {Form::kNumber, Items{text}};
  }
  const toml::array* array = node.as_array();
  if (array == nullptr) return {Form::kOther, {}};
  Items items;
  for (const toml::node& element : *array) {
    if (!element.is_string()) return {Form::kOther, {}};
    items.push_back(element.as_string()->get());
  }
  return {Form::kList, items};
}

// Its keys may stand by themselves, or under their sections.
template <typename Read>
void ReadFunctionTable(const toml::table& table, const std::string& pattern,
                       const std::string& prefix, const Read& read, std::vector<Entry>& entries) {
  for (const Member& member : InFileOrder(table)) {
    const toml::table* section = member.second->as_table();
    if (section != nullptr && prefix.empty()) {
      ReadFunctionTable(*section, pattern, std::string(member.first->str()) + ".", read, entries);
    } else {
      entries.emplace_back(read(prefix, member)).function = pattern;
    }
  }
}

}  // namespace

absl::StatusOr<std::vector<Section>> ReadTomlFile(const fs::path& file, const fs::path& base) {
  SC_ASSIGN_OR_RETURN(const toml::table root, Parse(file));
  const auto read = [&](const std::string& prefix, const Member& member) {
    auto [form, items] = ReadValue(*member.second);
    return Entry{.key = prefix + std::string(member.first->str()),
                 .form = form,
                 .items = std::move(items),
                 .place = Place(file, member.first->source()),
                 .base = base};
  };
  std::vector<Section> sections;
  for (const Member& member : InFileOrder(root)) {
    Section& section = sections.emplace_back();
    section.place = Place(file, member.first->source());
    if (const toml::table* table = member.second->as_table()) {
      section.name = member.first->str();
      for (const Member& inner : InFileOrder(*table)) {
        const toml::table* keys = inner.second->as_table();
        if (section.name == kFunctionSection && keys != nullptr) {
          ReadFunctionTable(*keys, std::string(inner.first->str()), "", read, section.entries);
        } else {
          section.entries.push_back(read(section.name + ".", inner));
        }
      }
    } else {
      section.entries.push_back(read("", member));
    }
  }
  return sections;
}

absl::StatusOr<std::vector<Section>> ReadTomlTables(const fs::path& file, const std::string& name) {
  SC_ASSIGN_OR_RETURN(const toml::table root, Parse(file));
  std::vector<Section> sections;
  for (const auto& [key, node] : root) {
    if (key.str() != name || !node.is_array_of_tables())
      return absl::InvalidArgumentError(
          absl::StrCat(Place(file, key.source()), "expected [[", name, "]]"));
    for (const toml::node& table : *node.as_array()) {
      Section& section = sections.emplace_back(name, Place(file, table.source()));
      for (const auto& [own, value] : InFileOrder(*table.as_table())) {
        auto [form, items] = ReadValue(*value);
        section.entries.push_back(
            {std::string(own->str()), form, std::move(items), Place(file, own->source())});
      }
    }
  }
  return sections;
}

absl::Status CheckKeyDepth(const std::string& text, const std::string& shown) {
  uint32_t number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    uint64_t dots = 0;
    char quote = 0;
    for (size_t i = 0; i < line.size() && (quote != 0 || line[i] != '#'); ++i) {
      const char c = line[i];
      if (c == '\\' && quote == '"') ++i;
      if (quote != 0 ? c == quote : c == '"' || c == '\'') quote = quote != 0 ? '\0' : c;
      if (quote != 0 || c != '.' || ++dots < limits::kDataNesting) continue;
      return absl::InvalidArgumentError(
          absl::StrCat(shown, ":", number, ": keys nest deeper than ", limits::kDataNesting));
    }
  }
  return absl::OkStatus();
}

std::string TomlString(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(ToUtf8(text)),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string TomlList(const std::string& key, const Items& items) {
  const auto quote = [](std::string* out, const std::string& item) { *out += TomlString(item); };
  return items.empty() ? ""
                       : absl::StrCat("\n", key, " = [", absl::StrJoin(items, ", ", quote), "]");
}

}  // namespace seacoral
