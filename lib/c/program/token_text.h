#ifndef SEACORAL_LIB_C_PROGRAM_TOKEN_TEXT_H_
#define SEACORAL_LIB_C_PROGRAM_TOKEN_TEXT_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace seacoral {

// A token after macro expansion, or a whole #pragma line.
struct Token {
  std::string text;
  uint32_t file = 0;  // Index into TokenText::files.
  uint32_t line = 0;
  bool is_system = false;
  bool is_pragma = false;
  bool follows_space = false;
};

// A translation unit after preprocessing.
struct TokenText {
  std::vector<std::filesystem::path> files;
  std::vector<Token> tokens;
};

// Indexes into TokenText::tokens, both ends included.
struct Span {
  uint32_t first = 0;
  uint32_t last = 0;
};

// Text to put around a span. Two spans must be apart, or one must hold the other.
struct Wrap {
  struct Part {
    Span span;
    std::string before;
    std::string after;
  };

  Span span;
  std::string before;
  std::string after;
  // If there are any, only these parts of the span are printed, in this order. `before` and `after`
  // then go on the line of the token `anchor`.
  std::vector<Part> parts;
  uint32_t anchor = 0;
};

// C in which each token keeps its file and line. Of two wraps of one span, the later is outside.
std::string PrintTokens(const TokenText& text, const std::vector<Wrap>& wraps);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_TOKEN_TEXT_H_
