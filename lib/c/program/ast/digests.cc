// Digests the tokens of each function and initializer.

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "lib/c/program/ast/declarations.h"
#include "lib/c/program/ast/stand_ins.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

// For each token, the function or global that it alone belongs to, if any.
std::vector<llvm::StringRef> Owners(const Source& source) {
  const std::vector<Token>& tokens = source.text().tokens;
  std::vector<llvm::StringRef> owners(tokens.size());
  const auto give = [&](clang::SourceRange range, llvm::StringRef name) {
    const size_t first = source.IndexOf(range.getBegin());
    size_t last = source.IndexOf(range.getEnd());
    if (last + 1 < tokens.size() && tokens[last + 1].text == ";") ++last;
    for (size_t i = first; i <= last && i < owners.size(); ++i) {
      // Two declarators may share their type, and a pragma bears on all that follows.
      owners[i] = owners[i].empty() && !tokens[i].is_pragma ? name : "";
    }
  };
  const auto declarations = source.context().getTranslationUnitDecl()->decls();
  for (const clang::Decl* declaration : declarations) {
    if (declaration->isImplicit() || !source.IsUserCode(declaration->getLocation())) continue;
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
      give(function->getSourceRange(), function->getName());
    } else if (const auto* global = llvm::dyn_cast<clang::VarDecl>(declaration);
               global != nullptr && global->hasInit()) {
      give(global->getInit()->getSourceRange(), global->getName());
    }
  }
  // A type may be defined in the middle of a function's declaration.
  for (const clang::Decl* declaration : declarations) {
    const auto* type = llvm::dyn_cast<clang::TagDecl>(declaration);
    if (type != nullptr && type->isThisDeclarationADefinition()) give(type->getSourceRange(), "");
  }
  return owners;
}

// Whether the token is what `__FILE__` gave.
bool NamesItsFile(const TokenText& text, size_t index) {
  const Token& token = text.tokens[index];
  return token.text.starts_with("\"/") &&
         token.text.ends_with(text.files[token.file].extension().string() + '"');
}

// Whether it is the number of `__FILE__, __LINE__`.
bool NamesItsLine(const TokenText& text, size_t index) {
  const Token& token = text.tokens[index];
  return index >= 2 && NamesItsFile(text, index - 2) && token.text == absl::StrCat(token.line);
}

}  // namespace

std::map<std::string, Digests> DigestsByName(const Source& source) {
  const std::string inside = "\"" + (source.project_dir() / "").string();
  const TokenText& text = source.text();
  const std::vector<llvm::StringRef> owners = Owners(source);
  std::map<std::string, Digests> digests;
  for (size_t i = 0; i < owners.size();) {
    Digests& own = digests[owners[i].str()];
    const bool has_owner = !owners[i].empty();
    if (has_owner) own.lines += text.files[text.tokens[i].file].filename();
    for (const llvm::StringRef owner = owners[i]; i < owners.size() && owners[i] == owner; ++i) {
      const std::string& token = text.tokens[i].text;
      // The project may be cloned to any folder.
      absl::string_view word = NamesItsFile(text, i) ? absl::StripPrefix(token, inside) : token;
      if (TellsTheTime(source, i)) word = "__TIME__";
      const bool is_line = NamesItsLine(text, i);
      // Other code may branch on the number, but a failed assertion ends the run.
      const bool is_inert = is_line && i >= 6 && text.tokens[i - 6].text == "__assert_fail";
      absl::StrAppend(&own.code, is_inert ? "" : word, " ");
      absl::StrAppend(&own.wording, is_line ? "" : word, " ");
      if (has_owner) absl::StrAppend(&own.lines, " ", text.tokens[i].line);
    }
  }
  for (auto& [name, own] : digests) own = {Digest(own.code), Digest(own.lines), own.wording};
  return digests;
}

}  // namespace seacoral
