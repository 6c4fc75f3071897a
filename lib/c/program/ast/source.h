#ifndef SEACORAL_LIB_C_PROGRAM_AST_SOURCE_H_
#define SEACORAL_LIB_C_PROGRAM_AST_SOURCE_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"
#include "lib/c/program/program.h"
#include "lib/c/program/token_text.h"
#include "llvm/ADT/DenseMap.h"

namespace seacoral {

struct LocatedToken {
  Token token;  // Its file and line are not set yet.
  clang::SourceLocation location;
};

// The use of an assert, sc_assert, sc_assume or sc_label that a token comes from.
struct Annotation {
  bool is_assertion = false;
  bool in_argument = false;  // Otherwise the token is from the macro's own body.
};

// Relates a parsed translation unit to its tokens and to the user's files.
class Source {
 public:
  // The main file's text from `appendix_offset` on is not the file's own.
  Source(clang::ASTContext& context, std::vector<LocatedToken> tokens, size_t appendix_offset,
         const ProgramOptions& options);

  clang::ASTContext& context() const { return context_; }
  const TokenText& text() const { return text_; }
  const std::filesystem::path& project_dir() const { return project_dir_; }

  // Those of the files given by the user that the main file includes.
  std::set<std::filesystem::path> IncludedFiles() const;

  // Whether the token lands in the user's code, once macros are expanded.
  bool IsUserCode(clang::SourceLocation location) const;
  // Whether the user also wrote it, which is not so for a token of a system header's macro.
  bool IsUserSpelled(clang::SourceLocation location) const;
  std::optional<Annotation> AnnotationAt(clang::SourceLocation location) const;

  // For a token of a macro's body, the place that uses the macro.
  Place PlaceOf(clang::SourceLocation location) const;
  uint32_t IndexOf(clang::SourceLocation location) const { return indexes_.lookup(location); }
  clang::SourceLocation LocationOf(uint32_t index) const { return locations_[index]; }
  Span SpanOf(const clang::Stmt& node) const;

  // The expanded tokens, as C on one line.
  std::string CodeOf(const clang::Stmt& node) const;
  // One line for people: what the user wrote where a file has it in one piece, else the tokens.
  std::string TextOf(const clang::Stmt& node) const { return TextOf(SpanOf(node)); }
  std::string TextOf(Span whole) const;
  std::string Join(Span span, bool always_space) const;

  // Braces may define a type or a label, which a second copy of the tokens would define again.
  bool HasBrace(Span span) const;

  // Whether a criterion asks for Body::details.
  bool needs_details() const { return needs_details_; }
  bool needs_mutations() const { return needs_mutations_; }

 private:
  void AdoptFileOf(const std::string& function);
  void LocateTokens();
  bool InAppendix(clang::SourceLocation file_location) const;
  std::filesystem::path PathOf(clang::SourceLocation file_location) const;
  std::optional<std::string> WrittenText(Span span) const;

  std::filesystem::path project_dir_;
  clang::ASTContext& context_;
  const clang::SourceManager& manager_;
  size_t appendix_offset_;
  bool needs_details_;
  bool needs_mutations_;
  TokenText text_;
  std::vector<clang::SourceLocation> locations_;
  llvm::DenseMap<clang::SourceLocation, uint32_t> indexes_;
  std::map<const clang::FileEntry*, std::filesystem::path> given_files_;
  const clang::FileEntry* entry_file_ = nullptr;
  mutable std::map<clang::FileID, std::filesystem::path> paths_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_SOURCE_H_
