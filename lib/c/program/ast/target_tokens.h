#ifndef SEACORAL_LIB_C_PROGRAM_AST_TARGET_TOKENS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_TARGET_TOKENS_H_

#include <string>
#include <vector>

#include "clang/Lex/Preprocessor.h"

namespace seacoral {

// The attribute that stands for `naked`.
inline constexpr char kNakedMark[] = "naked";

// Rewrites what only a target's compiler can build, between the preprocessor and the parser.
// Assembly and the processor's builtins become calls of functions that no source defines, and so of
// stubs. Attributes and keywords that only place code or data are dropped. The suite's
// target_tokens.awk does the same.
class TargetTokens {
 public:
  explicit TargetTokens(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  // For each token on its way to the parser. It may read on, and put tokens back.
  void Rewrite(clang::Token& token);
  bool is_reading_on() const { return is_reading_on_; }
  // Whether the suite must rewrite this file too.
  bool has_changed() const { return has_changed_; }

 private:
  using Tokens = std::vector<clang::Token>;

  clang::Token Next();
  Tokens Parenthesized(const clang::Token& first);
  void Add(const std::string& text, Tokens& tokens) const;
  void Refuse(const clang::Token& word, const char* why) const;
  std::string Spelling(const clang::Token& token) const;

  Tokens Replacement(const clang::Token& token);
  Tokens Assembly(const clang::Token& keyword);
  Tokens StubCalls(const Tokens& inside) const;
  Tokens Attributes(const clang::Token& keyword);
  bool Keeps(const Tokens& attribute) const;
  Tokens VendorWord(const clang::Token& word);
  void Note(const clang::Token& token);

  clang::Preprocessor& preprocessor_;
  clang::SourceLocation place_;  // Of the token that is being replaced.
  clang::tok::TokenKind last_ = clang::tok::semi;
  int braces_ = 0;
  bool declares_register_ = false;
  bool is_reading_on_ = false;
  bool has_changed_ = false;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_TARGET_TOKENS_H_
