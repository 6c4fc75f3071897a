#include "literals.h"

#include "llvm/ADT/StringExtras.h"

namespace seacoral::cbmc {
namespace {

// How long the character or escape is that `text` starts with; 0 if it is not a plain one.
size_t PlainLength(llvm::StringRef text) {
  if (!text.consume_front("\\")) return llvm::isPrint(text.front()) ? 1 : 0;
  if (llvm::StringRef("abfnrtv\\'\"?").contains(text.front())) return 2;
  if (text.consume_front("x")) {
    const size_t digits = text.take_while(llvm::isHexDigit).size();
    return digits <= 2 ? 2 + digits : 0;
  }
  // CBMC takes every decimal digit that follows for a part of an octal escape.
  const llvm::StringRef digits = text.take_while(llvm::isDigit);
  const bool is_octal = digits.find_first_of("89") == llvm::StringRef::npos;
  return !digits.empty() && digits.size() <= 3 && is_octal ? 1 + digits.size() : 0;
}

}  // namespace

bool IsPlainLiteral(llvm::StringRef spelling) {
  const bool is_string = spelling.starts_with("\"");
  if (!is_string && !spelling.starts_with("'")) return false;
  size_t count = 0;
  for (llvm::StringRef rest = spelling.drop_front().drop_back(); !rest.empty(); ++count) {
    const size_t length = PlainLength(rest);
    if (length == 0) return false;
    rest = rest.drop_front(length);
  }
  return is_string || count == 1;
}

}  // namespace seacoral::cbmc
