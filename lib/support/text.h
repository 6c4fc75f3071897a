#ifndef SEACORAL_LIB_SUPPORT_TEXT_H_
#define SEACORAL_LIB_SUPPORT_TEXT_H_

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace seacoral {

// Insertions, deletions, changes and swaps of neighbours, ignoring letter case.
size_t EditDistance(absl::string_view a, absl::string_view b);

// "; did you mean `x'?" for the nearest of `known`, or nothing if there are none.
std::string DidYouMean(absl::string_view word, const std::vector<std::string>& known);

// `text' in quotes, as every message writes a name.
std::string Quoted(absl::string_view text);

// The runs of letters, digits and underscores, in order.
std::vector<std::string> IdentifiersIn(absl::string_view text);

// The text with each of those that is a key replaced by its value.
std::string ReplaceIdentifiers(absl::string_view text,
                               const std::map<std::string, std::string>& replacements);

// A C string literal that holds exactly these bytes.
std::string CStringLiteral(absl::string_view bytes);

// The text as one word for a shell, in quotes if it needs them.
std::string ShellWord(absl::string_view text);

// Valid UTF-8: a byte that is not part of a sequence is read as Latin-1.
std::string ToUtf8(absl::string_view bytes);

// "1 test", "2 tests".
std::string Count(size_t number, absl::string_view noun);

// "87.5%". Only the whole is "100.0%".
std::string Percent(size_t part, size_t whole);

// 32 hex digits, the same on every machine. For noticing change, not for security.
std::string Digest(absl::string_view bytes);

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_TEXT_H_
