#include "lib/c/program/ast/stand_ins.h"

#include <array>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace seacoral {
namespace {

using clang::SourceLocation;

constexpr std::array kTimeMacros = {"__DATE__", "__TIME__", "__TIMESTAMP__"};
constexpr std::array kTextMacros = {"__FILE__", "__BASE_FILE__", "__FILE_NAME__", "__VERSION__",
                                    "__clang_version__"};
constexpr std::array kNumberMacros = {"__LINE__",        "__INCLUDE_LEVEL__",   "__GNUC__",
                                      "__GNUC_MINOR__",  "__GNUC_PATCHLEVEL__", "__clang_major__",
                                      "__clang_minor__", "__clang_patchlevel__"};

// It changes the three lowest digits and the lowest bit, and leaves a small number small.
constexpr uint64_t kNumberShift = 111;

// The macro in whose body the token stands, or that made it.
std::string MacroOf(const Source& source, uint32_t index) {
  const clang::SourceManager& manager = source.context().getSourceManager();
  SourceLocation location = source.LocationOf(index);
  while (location.isMacroID() && manager.isMacroArgExpansion(location)) {
    location = manager.getImmediateSpellingLoc(location);
  }
  if (!location.isMacroID()) return "";
  const SourceLocation use = manager.getImmediateExpansionRange(location).getBegin();
  llvm::SmallString<32> buffer;
  return clang::Lexer::getSpelling(manager.getSpellingLoc(use), buffer, manager,
                                   source.context().getLangOpts())
      .str();
}

// A valid date or time of the same form, since code takes them apart.
std::string OtherTime(std::string literal) {
  for (size_t i = 0; i < literal.size(); ++i) {
    if (absl::ascii_isdigit(literal[i])) literal[i] = literal[i] == '1' ? '2' : '1';
    if (!absl::ascii_isupper(literal[i]) || i + 4 >= literal.size()) continue;
    const std::string word = literal.substr(i, 3);
    const bool is_weekday = absl::ascii_isupper(literal[i + 4]);
    const auto [usual, spare] = is_weekday ? std::pair("Fri", "Mon") : std::pair("Oct", "Feb");
    literal.replace(i, 3, word == usual ? spare : usual);
  }
  return literal;
}

// One character longer, and with another letter or digit for each.
std::string OtherText(const std::string& literal) {
  std::string other = "\"x";
  for (size_t i = 1; i < literal.size(); ++i) {
    const char c = literal[i];
    if (c == '\\') {
      other += literal.substr(i++, 2);
    } else if (absl::ascii_isalnum(c)) {
      other += static_cast<char>(c == 'z' || c == 'Z' || c == '9' ? c - 1 : c + 1);
    } else {
      other += c;
    }
  }
  return other;
}

// `#` leaves no trace of the macros in its operand, so this goes by the number.
std::optional<std::string> WithOtherLine(const Source& source, uint32_t index) {
  const clang::SourceManager& manager = source.context().getSourceManager();
  const SourceLocation location = source.LocationOf(index);
  if (!manager.isWrittenInScratchSpace(manager.getSpellingLoc(location))) return std::nullopt;
  const std::string& literal = source.text().tokens[index].text;
  const clang::CharSourceRange use = manager.getExpansionRange(location);
  for (const absl::string_view word : absl::StrSplit(literal, absl::ByAnyChar("\" :()[],"))) {
    uint32_t line = 0;
    if (absl::SimpleAtoi(word, &line) && line >= manager.getPresumedLineNumber(use.getBegin()) &&
        line <= manager.getPresumedLineNumber(use.getEnd())) {
      return absl::StrReplaceAll(literal, {{word, absl::StrCat(line + kNumberShift)}});
    }
  }
  return std::nullopt;
}

std::optional<std::string> StandIn(const Source& source, uint32_t index) {
  const std::string& text = source.text().tokens[index].text;
  // gcc gives the bare name, and Clang the whole prototype.
  if (text == "__PRETTY_FUNCTION__") return "\"?\"";
  if (text == "__builtin_FILE" || text == "__builtin_FILE_NAME") return "__builtin_FUNCTION";
  if (text == "__builtin_LINE") return "~__builtin_LINE";
  uint64_t number = 0;
  const bool is_string = text.starts_with('"');
  if (!source.LocationOf(index).isMacroID() || (!is_string && !absl::SimpleAtoi(text, &number))) {
    return std::nullopt;
  }
  const std::string macro = MacroOf(source, index);
  if (llvm::is_contained(kNumberMacros, macro)) return absl::StrCat(number + kNumberShift);
  if (llvm::is_contained(kTimeMacros, macro)) return OtherTime(text);
  if (llvm::is_contained(kTextMacros, macro)) return OtherText(text);
  return is_string ? WithOtherLine(source, index) : std::nullopt;
}

}  // namespace

std::map<uint32_t, std::string> StandIns(const Source& source) {
  const std::vector<Token>& tokens = source.text().tokens;
  std::map<uint32_t, std::string> stand_ins;
  for (uint32_t i = 0; i < tokens.size(); ++i) {
    // No test gets past a failed assertion, so what that is told does not count.
    if (tokens[i].text == "__assert_fail") {
      while (i + 1 < tokens.size() && tokens[i].text != ")") ++i;
    }
    if (tokens[i].is_system || tokens[i].is_pragma) continue;
    if (std::optional<std::string> other = StandIn(source, i)) stand_ins[i] = *std::move(other);
  }
  return stand_ins;
}

bool TellsTheTime(const Source& source, uint32_t index) {
  return source.text().tokens[index].text.starts_with('"') &&
         llvm::is_contained(kTimeMacros, MacroOf(source, index));
}

}  // namespace seacoral
