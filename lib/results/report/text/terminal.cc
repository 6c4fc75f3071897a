#include <boost/locale/utf.hpp>
#include <cstdint>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "lib/support/text.h"
#include "seacoral/text.h"

namespace seacoral {
namespace {

// Control characters, and those that change the direction of the text after them.
bool IsObeyedByTerminals(uint32_t code) {
  if (code < 0xA0) return !absl::ascii_isprint(code) && code != '\n' && code != '\t';
  return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string Printable(absl::string_view text) {
  namespace utf = boost::locale::utf;
  std::string printable;
  for (const auto* next = text.begin(); next != text.end();) {
    const auto* const start = next;
    const uint32_t code = utf::utf_traits<char>::decode(next, text.end());
    if (code == '\r' && next != text.end() && *next == '\n') continue;
    if (utf::is_valid_codepoint(code) && !IsObeyedByTerminals(code)) {
      printable.append(start, next);
    } else {
      absl::StrAppendFormat(&printable, "\\x%02x", static_cast<uint8_t>(*start));
      next = start + 1;
    }
  }
  return printable;
}

std::string OneLine(absl::string_view text) { return absl::StrReplaceAll(text, {{"\n", "\\n"}}); }

std::string ShellPath(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path inside =
      path.lexically_relative(std::filesystem::current_path(error));
  return ShellWord(OneLine((inside.empty() || *inside.begin() == ".." ? path : inside).string()));
}

}  // namespace seacoral
