#include "lib/c/unit/c_text.h"

#include <algorithm>
#include <array>
#include <bit>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/support/text.h"

namespace seacoral {

std::string Declare(const Spelling& spelling, const std::string& declarator) {
  const std::string& prefix = spelling.prefix;
  const bool is_joined = prefix.ends_with(' ') || prefix.ends_with('*') || prefix.ends_with('(');
  return std::string(absl::StripTrailingAsciiWhitespace(
      absl::StrCat(prefix, is_joined ? "" : " ", declarator, spelling.suffix)));
}

std::string FunctionDeclarator(const std::string& name,
                               const std::vector<std::string>& parameters) {
  return absl::StrCat(name, "(", parameters.empty() ? "void" : absl::StrJoin(parameters, ", "),
                      ")");
}

std::string IntegerName(uint64_t size, bool is_signed, const Target& target) {
  static constexpr std::array kNames = {"char", "short", "int", "long long", "__int128"};
  const char* sign = !is_signed ? "unsigned " : size == 1 ? "signed " : "";
  if (size == target.long_size && target.int_size < 4) return absl::StrCat(sign, "long");
  return absl::StrCat(sign, kNames[std::min<size_t>(std::countr_zero(size), kNames.size() - 1)]);
}

std::string RawStorage(const std::string& name, const Type& type) {
  return absl::StrCat("unsigned char ", name, "[", std::max<uint64_t>(type.size, 1),
                      "] __attribute__((aligned(", std::max(type.alignment, 1U), ")));\n");
}

std::string CommentText(const std::string& text) {
  std::string safe;
  for (const char c : ToUtf8(text)) {
    const char last = safe.empty() ? ' ' : safe.back();
    // Neither end of a comment may form, nor a trigraph.
    if ((c == '/' && last == '*') || (c == '*' && last == '/') || (c == '?' && last == '?')) {
      safe += ' ';
    }
    safe += absl::ascii_iscntrl(c) ? ' ' : c;
  }
  return safe;
}

std::string Identifier(const std::string& text) {
  std::string name = text;
  std::ranges::replace_if(name, [](char c) { return !absl::ascii_isalnum(c); }, '_');
  return name;
}

}  // namespace seacoral
