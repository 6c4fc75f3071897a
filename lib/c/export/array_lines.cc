#include "lib/c/export/array_lines.h"

#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace seacoral {
namespace {

// Inputs leave out their zeros, and a few of them do not end a line.
constexpr uint64_t kMostZerosBetween = 4;

// `ARRAY[INDEXES] SIGN VALUE`.
struct ElementLine {
  absl::string_view array;
  absl::string_view indexes;
  absl::string_view sign;
  absl::string_view value;
};

std::optional<ElementLine> ReadElementLine(absl::string_view line) {
  const std::vector<absl::string_view> words = absl::StrSplit(line, absl::MaxSplits(' ', 2));
  absl::string_view place = words[0];
  if (words.size() < 3 || (words[1] != "=" && words[1] != "==") ||
      !absl::ConsumeSuffix(&place, "]") || !absl::StrContains(place, '['))
    return std::nullopt;
  const size_t open = place.rfind('[');
  return ElementLine{place.substr(0, open), place.substr(open + 1), words[1], words[2]};
}

bool IsIntegerText(absl::string_view value) {
  absl::int128 unused = 0;
  return absl::StartsWith(value, "'") || absl::SimpleAtoi(value, &unused);
}

}  // namespace

std::vector<TestText::Line> Folded(const std::vector<TestText::Line>& lines) {
  std::vector<TestText::Line> folded;
  for (size_t start = 0; start < lines.size();) {
    const std::optional<ElementLine> head = ReadElementLine(lines[start].text);
    std::vector<absl::string_view> values;
    uint64_t first = 0;
    size_t end = start;
    for (; head && end < lines.size(); ++end) {
      const std::optional<ElementLine> line = ReadElementLine(lines[end].text);
      uint64_t index = 0;
      if (!line || line->array != head->array || !IsIntegerText(line->value) ||
          !absl::SimpleAtoi(line->indexes, &index))
        break;
      if (end == start) first = index;
      if (index - first - values.size() > (head->sign == "=" ? kMostZerosBetween : 0)) break;
      values.resize(index - first, "0");
      values.push_back(line->value);
    }
    if (end - start < 2) {
      folded.push_back(lines[start++]);
      continue;
    }
    folded.push_back({absl::StrCat(head->array, "[", first, "..", first + values.size() - 1, "] ",
                                   head->sign, " {", absl::StrJoin(values, ", "), "}")});
    start = end;
  }
  return folded;
}

std::vector<TestText::Line> Unfolded(const std::vector<TestText::Line>& lines) {
  std::vector<TestText::Line> unfolded;
  for (const TestText::Line& line : lines) {
    ElementLine range = ReadElementLine(line.text).value_or(ElementLine());
    const std::pair<std::string, std::string> ends = absl::StrSplit(range.indexes, "..");
    uint64_t first = 0;
    uint64_t last = 0;
    const bool is_range =
        absl::SimpleAtoi(ends.first, &first) && absl::SimpleAtoi(ends.second, &last) &&
        absl::ConsumePrefix(&range.value, "{") && absl::ConsumeSuffix(&range.value, "}");
    const std::vector<std::string> values = ItemsOf(range.value);
    if (!is_range || values.empty() || values.size() != last - first + 1) {
      unfolded.push_back(line);
      continue;
    }
    for (const std::string& value : values)
      unfolded.push_back(
          {absl::StrCat(range.array, "[", first++, "] ", range.sign, " ", value), line.number});
  }
  return unfolded;
}

std::vector<std::string> ItemsOf(absl::string_view list) {
  std::vector<std::string> items(absl::StripAsciiWhitespace(list).empty() ? 0 : 1);
  char quote = 0;
  for (size_t i = 0; i < list.size() && !items.empty(); ++i) {
    const char c = list[i];
    if (quote == 0 && c == ',') {
      items.emplace_back();
      continue;
    }
    items.back() += c;
    if (quote != 0 && c == '\\' && i + 1 < list.size()) items.back() += list[++i];
    if (c == quote || (quote == 0 && (c == '"' || c == '\''))) quote = quote == 0 ? c : '\0';
  }
  for (std::string& item : items) absl::StripAsciiWhitespace(&item);
  return items;
}

}  // namespace seacoral
