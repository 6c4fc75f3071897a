#include "lib/c/export/phrases.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "lib/c/unit/c_text.h"
#include "seacoral/model/path.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Tokens = absl::Span<const std::string>;

struct Operator {
  const char* symbol;
  const char* word;
  const char* opposite = "";
};

constexpr auto kConnectives = std::to_array<Operator>({{"||", "or", "and"}, {"&&", "and", "or"}});
constexpr auto kRelations = std::to_array<Operator>({{"==", "is", "is_not"},
                                                     {"!=", "is_not", "is"},
                                                     {"<", "is_below", "is_at_least"},
                                                     {"<=", "is_at_most", "is_above"},
                                                     {">", "is_above", "is_at_most"},
                                                     {">=", "is_at_least", "is_below"},
                                                     {"&", "has", "lacks"}});
constexpr auto kArithmetic = std::to_array<Operator>({{"=", ""},
                                                      {"?", ""},
                                                      {"|", "or"},
                                                      {"&", "and"},
                                                      {"^", "xor"},
                                                      {"<<", "shifted"},
                                                      {">>", "shifted"},
                                                      {"+", "plus"},
                                                      {"-", "minus"},
                                                      {"*", "times"},
                                                      {"/", "over"},
                                                      {"%", "mod"}});
constexpr auto kCharacters =
    std::to_array<Operator>({{" ", "space"},       {"\\n", "newline"},     {"\\r", "cr"},
                             {"\\t", "tab"},       {"\\0", "nul"},         {"\\\\", "backslash"},
                             {"\"", "quote"},      {"\\\"", "quote"},      {"\\'", "apostrophe"},
                             {",", "comma"},       {".", "dot"},           {":", "colon"},
                             {";", "semicolon"},   {"-", "minus"},         {"+", "plus"},
                             {"*", "star"},        {"/", "slash"},         {"=", "equals"},
                             {"_", "underscore"},  {"#", "hash"},          {"%", "percent"},
                             {"&", "ampersand"},   {"?", "question_mark"}, {"!", "bang"},
                             {"@", "at"},          {"~", "tilde"},         {"|", "bar"},
                             {"<", "less_than"},   {">", "greater_than"},  {"(", "open_paren"},
                             {")", "close_paren"}, {"[", "open_bracket"},  {"]", "close_bracket"},
                             {"{", "open_brace"},  {"}", "close_brace"},   {"$", "dollar"},
                             {"^", "caret"},       {"`", "backtick"}});
constexpr std::array kLongSymbols = {
    "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};

std::vector<std::string> TokensOf(absl::string_view code) {
  std::vector<std::string> tokens;
  while (!(code = absl::StripLeadingAsciiWhitespace(code)).empty()) {
    size_t size = std::ranges::count(kLongSymbols, code.substr(0, 2)) > 0 ? 2 : 1;
    if (code[0] == '\'' || code[0] == '"') {
      while (size < code.size() && code[size] != code[0]) size += code[size] == '\\' ? 2 : 1;
      ++size;
    } else if (IsNamePart(code[0])) {
      const bool is_number = absl::ascii_isdigit(code[0]);
      while (size < code.size() && (IsNamePart(code[size]) || (is_number && code[size] == '.')))
        ++size;
    }
    tokens.emplace_back(code.substr(0, size));
    code.remove_prefix(tokens.back().size());
  }
  return tokens;
}

int Nesting(const std::string& token) {
  return token == "(" || token == "[" ? 1 : token == ")" || token == "]" ? -1 : 0;
}

// Where the first token outside all brackets is this symbol, between two operands.
std::optional<size_t> FindBetween(Tokens tokens, absl::string_view symbol) {
  int depth = 0;
  for (size_t i = 0; i + 1 < tokens.size(); depth += Nesting(tokens[i++])) {
    if (depth != 0 || i == 0 || tokens[i] != symbol) continue;
    const std::string& left = tokens[i - 1];
    if (IsNamePart(left[0]) || Nesting(left) < 0 || left.back() == '\'' || left == "++") return i;
  }
  return std::nullopt;
}

Tokens Bare(Tokens tokens) {
  while (tokens.size() > 2 && tokens.front() == "(" && tokens.back() == ")") {
    int depth = 0;
    const auto closes = [&](const std::string& token) { return (depth += Nesting(token)) == 0; };
    if (std::ranges::find_if(tokens, closes) != tokens.end() - 1) break;
    tokens = tokens.subspan(1, tokens.size() - 2);
  }
  return tokens;
}

std::string WordOf(const std::string& token) {
  const std::string inner = token.substr(1, token.size() - 2);
  const auto* named = std::ranges::find(kCharacters, inner, &Operator::symbol);
  if (token[0] == '\'' && named != kCharacters.end()) return named->word;
  const bool is_capital = token[0] == '\'' && absl::ascii_isupper(inner[0]);
  const std::string bare =
      absl::ascii_isdigit(token[0]) ? token.substr(0, token.find_last_not_of("uUlL") + 1) : token;
  const std::string word =
      absl::StrJoin(absl::StrSplit(Identifier(bare), '_', absl::SkipEmpty()), "_");
  return (is_capital ? "capital_" : "") + absl::AsciiStrToLower(word);
}

// The last name outside brackets, which is the member, the array or the function.
std::string NounOf(Tokens tokens) {
  std::string noun;
  int depth = 0;
  for (const std::string& token : tokens) {
    if (depth == 0 && (IsNamePart(token[0]) || token[0] == '\'' || token[0] == '"')) noun = token;
    depth += Nesting(token);
  }
  return noun;
}

std::string ValueWords(Tokens whole) {
  const Tokens tokens = Bare(whole);
  if (tokens.empty()) return "";
  for (const Operator& one : kArithmetic) {
    const std::optional<size_t> at = FindBetween(tokens, one.symbol);
    if (!at.has_value()) continue;
    const std::string left = ValueWords(tokens.first(*at));
    return *one.word == '\0'
               ? left
               : StrCat(left, "_", one.word, "_", ValueWords(tokens.subspan(*at + 1)));
  }
  if (tokens[0] == "-") return "minus_" + ValueWords(tokens.subspan(1));
  if (const std::string noun = NounOf(tokens); !noun.empty()) return WordOf(noun);
  // What is left is a cast or an operator before an operand in parentheses.
  int depth = 0;
  size_t start = tokens.size();
  while (start > 0) {
    depth += Nesting(tokens[--start]);
    if (depth == 0) break;
  }
  // Or it is an element of something in parentheses.
  return start > 0 ? ValueWords(tokens[start] == "[" ? tokens.first(start) : tokens.subspan(start))
                   : "";
}

std::string ConditionWords(Tokens whole, bool holds, const std::set<std::string>& pointers) {
  const Tokens tokens = Bare(whole);
  for (const Operator& one : kConnectives) {
    const std::optional<size_t> at = FindBetween(tokens, one.symbol);
    if (!at.has_value()) continue;
    return StrCat(ConditionWords(tokens.first(*at), holds, pointers), "_",
                  holds ? one.word : one.opposite, "_",
                  ConditionWords(tokens.subspan(*at + 1), holds, pointers));
  }
  for (const Operator& one : kRelations) {
    const std::optional<size_t> at = FindBetween(tokens, one.symbol);
    if (!at.has_value()) continue;
    return StrCat(ValueWords(tokens.first(*at)), "_", holds ? one.word : one.opposite, "_",
                  ValueWords(tokens.subspan(*at + 1)));
  }
  if (tokens.empty()) return "";
  if (tokens[0] == "!") return ConditionWords(tokens.subspan(1), !holds, pointers);
  const bool is_pointer = IsNamePart(tokens[0][0]) && pointers.contains(tokens.back());
  if (is_pointer) return ValueWords(tokens) + (holds ? "_is_set" : "_is_null");
  if (tokens.back() == ")") return ValueWords(tokens) + (holds ? "_is_true" : "_is_false");
  return ValueWords(tokens) + (holds ? "_is_not_0" : "_is_0");
}

}  // namespace

std::string PhraseOfValue(absl::string_view code) { return ValueWords(TokensOf(code)); }

std::string PhraseOfCondition(absl::string_view code, const std::set<std::string>& pointers) {
  if (absl::ConsumeSuffix(&code, " matches no case"))
    return PhraseOfValue(code) + "_matches_no_case";
  return ConditionWords(TokensOf(code), true, pointers);
}

}  // namespace seacoral
