#include "lib/c/contracts/quote.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/support/files.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

absl::string_view LineOf(absl::string_view source, uint32_t number) {
  for (; number > 1 && !source.empty(); --number) {
    source.remove_prefix(std::min(source.find('\n'), source.size() - 1) + 1);
  }
  return source.substr(0, source.find('\n'));
}

// Each binder has a semicolon of its own.
size_t EndOfClause(absl::string_view text) {
  int semicolons = 1;
  for (size_t i = 0; i < text.size(); ++i) {
    for (const char* binder : {"\\forall", "\\exists", "\\let", "\\lambda"}) {
      semicolons += absl::StartsWith(text.substr(i), binder) ? 1 : 0;
    }
    if (text[i] == ';' && --semicolons == 0) return i;
  }
  return absl::string_view::npos;
}

// In an annotation, `@` is white space.
std::string Plain(absl::string_view annotation) {
  std::string text(annotation);
  std::ranges::replace(text, '@', ' ');
  return JoinLines(text);
}

}  // namespace

std::string JoinLines(absl::string_view text) {
  return absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty()), " ");
}

std::string ClauseAt(absl::string_view source, uint32_t line, absl::string_view keyword) {
  absl::string_view text = LineOf(source, line);
  if (!absl::StrContains(text, keyword) && line > 1) {
    text = LineOf(source, line - 1);
    if (absl::StrContains(text, ';')) return "";
  }
  const size_t at = text.find(keyword);
  if (at == absl::string_view::npos || at != text.rfind(keyword)) return "";
  const absl::string_view rest = source.substr(text.data() - source.data() + at);
  const size_t end = EndOfClause(rest);
  return end != absl::string_view::npos ? Plain(rest.substr(0, end)) : "";
}

std::string QuoteLine(const std::filesystem::path& file, uint32_t line) {
  const std::string source = ReadFile(file).value_or("");
  absl::string_view text = LineOf(source, line);
  const size_t start = std::min(text.find("/*@"), text.find("//@"));
  if (start != absl::string_view::npos) text.remove_prefix(start + 2);
  return Quoted(absl::StripSuffix(Plain(text.substr(0, text.find("*/"))), ";"));
}

}  // namespace seacoral
