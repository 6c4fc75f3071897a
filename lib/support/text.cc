#include "lib/support/text.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/nil_generator.hpp>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace seacoral {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

constexpr char kInIdentifiers[] = "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

}  // namespace

size_t EditDistance(absl::string_view a, absl::string_view b) {
  const std::string x = absl::AsciiStrToLower(a);
  const std::string y = absl::AsciiStrToLower(b);
  std::vector<size_t> older(y.size() + 1);
  std::vector<size_t> previous(y.size() + 1);
  std::vector<size_t> row(y.size() + 1);
  for (size_t j = 0; j <= y.size(); ++j) row[j] = j;
  for (size_t i = 1; i <= x.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= y.size(); ++j) {
      const size_t change = x[i - 1] == y[j - 1] ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && x[i - 1] == y[j - 2] && x[i - 2] == y[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string DidYouMean(absl::string_view word, const std::vector<std::string>& known) {
  const auto nearest = std::ranges::min_element(
      known, {}, [&](const std::string& candidate) { return EditDistance(word, candidate); });
  return nearest == known.end() ? "" : absl::StrCat("; did you mean ", Quoted(*nearest), "?");
}

std::string Quoted(absl::string_view text) { return absl::StrCat("`", text, "'"); }

std::vector<std::string> IdentifiersIn(absl::string_view text) {
  std::vector<std::string> words;
  for (size_t end = 0, begin = 0;
       (begin = text.find_first_of(kInIdentifiers, end)) < text.size();) {
    end = text.find_first_not_of(kInIdentifiers, begin);
    words.emplace_back(text.substr(begin, end - begin));
  }
  return words;
}

std::string ReplaceIdentifiers(absl::string_view text,
                               const std::map<std::string, std::string>& replacements) {
  std::string replaced;
  for (const std::string& word : IdentifiersIn(text)) {
    const size_t begin = text.find_first_of(kInIdentifiers);
    const auto found = replacements.find(word);
    absl::StrAppend(&replaced, text.substr(0, begin),
                    found != replacements.end() ? found->second : word);
    text.remove_prefix(begin + word.size());
  }
  return absl::StrCat(replaced, text);
}

std::string CStringLiteral(absl::string_view bytes) {
  std::string literal = "\"";
  for (const char c : bytes) {
    // The second of two question marks is escaped so that no trigraph can form.
    if (c == '"' || c == '\\' || (c == '?' && literal.back() == '?')) {
      literal += {'\\', c};
    } else if (c == '\n') {
      literal += "\\n";
    } else if (c == '\t') {
      literal += "\\t";
    } else if (c == '\r') {
      literal += "\\r";
    } else if (absl::ascii_isprint(c)) {
      literal += c;
    } else {
      absl::StrAppendFormat(&literal, "\\%03o", static_cast<uint8_t>(c));
    }
  }
  return literal + '"';
}

std::string ToUtf8(absl::string_view bytes) {
  std::string text;
  for (const auto* next = bytes.begin(); next != bytes.end();) {
    const auto* const start = next;
    uint32_t code = Utf8::decode(next, bytes.end());
    if (!boost::locale::utf::is_valid_codepoint(code)) {
      code = static_cast<uint8_t>(*start);
      next = start + 1;
    }
    Utf8::encode(code, std::back_inserter(text));
  }
  return text;
}

std::string Count(size_t number, absl::string_view noun) {
  return absl::StrCat(number, " ", noun, number == 1 ? "" : "s");
}

std::string ShellWord(absl::string_view text) {
  const bool is_plain = !text.empty() && std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("/._-+=,:", c);
  });
  return is_plain ? std::string(text)
                  : absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "'\\''"}}), "'");
}

std::string Percent(size_t part, size_t whole) {
  const double percent = whole == 0 ? 0 : 100.0 * part / whole;
  return absl::StrFormat("%.1f%%", part < whole ? std::min(percent, 99.9) : percent);
}

std::string Digest(absl::string_view bytes) {
  const boost::uuids::uuid id =
      boost::uuids::name_generator_sha1(boost::uuids::nil_uuid())(bytes.data(), bytes.size());
  return absl::BytesToHexString(std::string(id.begin(), id.end()));
}

}  // namespace seacoral
