#include "lib/c/program/token_text.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

// Up to this many lines are skipped with newlines, which read better than a line marker.
constexpr uint32_t kLongestGap = 4;

// Brings the output from the line of `previous`, if there is one, to that of `token`.
void MoveTo(const Token& token, const Token* previous, const TokenText& text, std::string& out) {
  const bool is_near = previous != nullptr && !previous->is_pragma && !token.is_pragma &&
                       previous->file == token.file && previous->is_system == token.is_system &&
                       previous->line <= token.line && token.line - previous->line <= kLongestGap;
  if (!is_near) {
    absl::StrAppend(&out, "\n# ", token.line, " ", CStringLiteral(text.files[token.file].string()),
                    token.is_system ? " 3\n" : "\n");
  } else if (previous->line == token.line) {
    out += ' ';
  } else {
    out.append(token.line - previous->line, '\n');
  }
}

class Printer {
 public:
  Printer(const TokenText& text, const std::vector<Wrap>& wraps)
      : text_(text), starting_(text.tokens.size()) {
    std::vector<const Wrap*> sorted;
    sorted.reserve(wraps.size());
    for (const Wrap& wrap : wraps) sorted.push_back(&wrap);
    std::ranges::sort(sorted, {},
                      [](const Wrap* wrap) { return std::pair(wrap->span.last, wrap); });
    for (const Wrap* wrap : sorted) starting_[wrap->span.first].push_back(wrap);
  }

  std::string Run() && {
    if (!text_.tokens.empty()) Print({0, static_cast<uint32_t>(text_.tokens.size() - 1)});
    return std::move(out_) + '\n';
  }

 private:
  void Put(const std::string& code, uint32_t beside) {
    MoveTo(text_.tokens[beside], previous_, text_, out_);
    previous_ = &text_.tokens[beside];
    out_ += code;
  }

  void Print(Span span) {
    for (uint32_t i = span.first; i <= span.last; ++i) {
      if (starting_[i].empty()) {
        Put(text_.tokens[i].text, i);
        continue;
      }
      const Wrap& wrap = *starting_[i].back();
      starting_[i].pop_back();
      const bool is_whole = wrap.parts.empty();
      Put(wrap.before, is_whole ? i : wrap.anchor);
      if (is_whole) Print(wrap.span);
      for (const Wrap::Part& part : wrap.parts) {
        Put(part.before, part.span.first);
        Print(part.span);
        out_ += part.after;
      }
      i = wrap.span.last;
      Put(wrap.after, is_whole ? i : wrap.anchor);
    }
  }

  const TokenText& text_;
  std::vector<std::vector<const Wrap*>> starting_;  // By token, the outermost last.
  const Token* previous_ = nullptr;
  std::string out_;
};

}  // namespace

std::string PrintTokens(const TokenText& text, const std::vector<Wrap>& wraps) {
  return Printer(text, wraps).Run();
}

}  // namespace seacoral
