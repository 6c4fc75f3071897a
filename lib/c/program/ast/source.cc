#include "lib/c/program/ast/source.h"

#include <system_error>
#include <utility>

#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "lib/c/program/criteria/criterion.h"
#include "lib/c/program/parsed_file.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using clang::SourceLocation;

// Keeps symbolic links as the user named them, unless ".." after one would then lead elsewhere.
fs::path NormalPath(const fs::path& name) {
  std::error_code error;
  fs::path normal = fs::absolute(name, error).lexically_normal();
  return fs::equivalent(name, normal, error) ? normal : fs::weakly_canonical(name, error);
}

}  // namespace

Source::Source(clang::ASTContext& context, std::vector<LocatedToken> tokens, size_t appendix_offset,
               const ProgramOptions& options)
    : project_dir_(options.project_dir),
      context_(context),
      manager_(context.getSourceManager()),
      appendix_offset_(appendix_offset),
      needs_details_(NeedDetails(options.criteria)),
      needs_mutations_(AreMutants(options.criteria)) {
  for (const fs::path& path : options.files) {
    if (const auto file = manager_.getFileManager().getOptionalFileRef(path.string())) {
      given_files_.emplace(&file->getFileEntry(), path);
    }
  }
  AdoptFileOf(options.entrypoint);
  for (LocatedToken& located : tokens) {
    indexes_.try_emplace(located.location, locations_.size());
    locations_.push_back(located.location);
    text_.tokens.push_back(std::move(located.token));
  }
  LocateTokens();
}

void Source::AdoptFileOf(const std::string& function) {
  for (const clang::Decl* declaration : context_.getTranslationUnitDecl()->decls()) {
    const auto* candidate = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (candidate != nullptr && candidate->doesThisDeclarationHaveABody() &&
        candidate->getName() == function) {
      entry_file_ = manager_.getFileEntryForID(
          manager_.getFileID(manager_.getExpansionLoc(candidate->getLocation())));
    }
  }
}

void Source::LocateTokens() {
  std::map<std::pair<clang::FileID, bool>, uint32_t> files;
  for (size_t i = 0; i < locations_.size(); ++i) {
    const SourceLocation location = manager_.getFileLoc(locations_[i]);
    const auto [file, is_new] =
        files.try_emplace({manager_.getFileID(location), InAppendix(location)}, files.size());
    if (is_new) text_.files.push_back(PathOf(location));
    Token& token = text_.tokens[i];
    token.file = file->second;
    token.line = InAppendix(location) ? manager_.getPresumedLineNumber(location)
                                      : manager_.getSpellingLineNumber(location);
    token.is_system = !IsUserCode(location);
  }
}

std::set<fs::path> Source::IncludedFiles() const {
  std::set<fs::path> included;
  for (const auto& [entry, path] : given_files_) {
    const clang::FileID file = manager_.translateFile(entry);
    if (file.isValid() && file != manager_.getMainFileID()) included.insert(path);
  }
  return included;
}

bool Source::IsUserCode(SourceLocation location) const {
  if (location.isInvalid()) return false;
  location = manager_.getExpansionLoc(location);
  if (!manager_.isInSystemHeader(location)) return true;
  const clang::FileEntry* file = manager_.getFileEntryForID(manager_.getFileID(location));
  return file != nullptr && (file == entry_file_ || given_files_.contains(file));
}

bool Source::IsUserSpelled(SourceLocation location) const {
  // A token made by ## is spelled in no file, and belongs to the macro that pasted it.
  while (location.isMacroID() &&
         manager_.isWrittenInScratchSpace(manager_.getSpellingLoc(location))) {
    location = manager_.getImmediateMacroCallerLoc(location);
  }
  return IsUserCode(manager_.getSpellingLoc(location));
}

std::optional<Annotation> Source::AnnotationAt(SourceLocation location) const {
  bool in_argument = false;
  while (location.isMacroID()) {
    const SourceLocation use = manager_.getImmediateExpansionRange(location).getBegin();
    const bool is_argument = manager_.isMacroArgExpansion(location);
    if (is_argument) {
      // Arguments are expanded first, so in OUTER(assert(x)) the assert is behind the spelling.
      if (auto inner = AnnotationAt(manager_.getImmediateSpellingLoc(location))) return inner;
    } else {
      llvm::SmallString<32> buffer;
      const llvm::StringRef name = clang::Lexer::getSpelling(manager_.getSpellingLoc(use), buffer,
                                                             manager_, context_.getLangOpts());
      const bool is_assertion = name == "assert" || name == "sc_assert";
      if (is_assertion || name == "sc_assume" || name == "sc_label" || name == "pc_label") {
        return Annotation{is_assertion, in_argument};
      }
    }
    in_argument = is_argument;
    location = use;
  }
  return std::nullopt;
}

bool Source::InAppendix(SourceLocation file_location) const {
  const auto [file, offset] = manager_.getDecomposedLoc(file_location);
  return file == manager_.getMainFileID() && offset >= appendix_offset_;
}

fs::path Source::PathOf(SourceLocation file_location) const {
  if (InAppendix(file_location)) return kAssumptionsFile;
  const auto [known, is_new] = paths_.try_emplace(manager_.getFileID(file_location));
  if (!is_new) return known->second;
  const clang::OptionalFileEntryRef file = manager_.getFileEntryRefForID(known->first);
  if (!file) return known->second = manager_.getBufferName(file_location).str();
  const auto given = given_files_.find(&file->getFileEntry());
  return known->second =
             given != given_files_.end() ? given->second : NormalPath(file->getName().str());
}

Place Source::PlaceOf(SourceLocation location) const {
  location = manager_.getFileLoc(location);
  return {PathOf(location), manager_.getSpellingLineNumber(location),
          manager_.getSpellingColumnNumber(location)};
}

Span Source::SpanOf(const clang::Stmt& node) const {
  return {IndexOf(node.getBeginLoc()), IndexOf(node.getEndLoc())};
}

std::string Source::Join(Span span, bool always_space) const {
  std::string joined;
  for (uint32_t i = span.first; i <= span.last; ++i) {
    const Token& token = text_.tokens[i];
    if (token.is_pragma) continue;
    if (!joined.empty() && (always_space || token.follows_space)) joined += ' ';
    joined += token.text;
  }
  return joined;
}

bool Source::HasBrace(Span span) const {
  for (uint32_t i = span.first; i <= span.last; ++i) {
    if (text_.tokens[i].text == "{") return true;
  }
  return false;
}

std::string Source::CodeOf(const clang::Stmt& node) const { return Join(SpanOf(node), true); }

std::string Source::TextOf(Span whole) const {
  // A macro's whole expansion is often the node within parentheses.
  for (Span span = whole;; span = {span.first - 1, span.last + 1}) {
    if (std::optional<std::string> written = WrittenText(span)) return *std::move(written);
    if (span.first == 0 || span.last + 1 == text_.tokens.size() ||
        text_.tokens[span.first - 1].text != "(" || text_.tokens[span.last + 1].text != ")") {
      return Join(whole, false);
    }
  }
}

// Lexing the text again drops its comments and line breaks.
std::optional<std::string> Source::WrittenText(Span span) const {
  const clang::LangOptions& language = context_.getLangOpts();
  const clang::CharSourceRange range = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(locations_[span.first], locations_[span.last]),
      manager_, language);
  if (range.isInvalid()) return std::nullopt;
  const auto [file, offset] = manager_.getDecomposedLoc(range.getBegin());
  const llvm::StringRef buffer = manager_.getBufferData(file);
  clang::Lexer lexer(manager_.getLocForStartOfFile(file), language, buffer.begin(),
                     buffer.begin() + offset, buffer.end());
  std::string written;
  clang::Token token;
  for (lexer.LexFromRawLexer(token);
       token.isNot(clang::tok::eof) && token.getLocation() < range.getEnd();
       lexer.LexFromRawLexer(token)) {
    if (token.is(clang::tok::hash)) return std::nullopt;
    if (!written.empty() && (token.hasLeadingSpace() || token.isAtStartOfLine())) written += ' ';
    written += clang::Lexer::getSpelling(token, manager_, language);
  }
  return written;
}

}  // namespace seacoral
