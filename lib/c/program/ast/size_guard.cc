#include "lib/c/program/ast/size_guard.h"

#include <memory>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "lib/c/program/parsed_file.h"
#include "lib/support/limits.h"

namespace seacoral {
namespace {

namespace tok = clang::tok;

class BoundedFiles : public llvm::vfs::ProxyFileSystem {
 public:
  explicit BoundedFiles(absl::Status& refusal)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()), refusal_(refusal) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    if (!file) return file;
    const llvm::ErrorOr<llvm::vfs::Status> facts = (*file)->status();
    if (!facts || facts->getSize() <= limits::kFileMegabytes << 20) return file;
    refusal_ = absl::InvalidArgumentError(absl::StrCat(
        "cannot read ", path.str(), ": it is larger than ", limits::kFileMegabytes, " MB"));
    return std::make_error_code(std::errc::file_too_large);
  }

 private:
  absl::Status& refusal_;
};

}  // namespace

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> SizeGuard::Files() {
  return llvm::makeIntrusiveRefCnt<BoundedFiles>(status_);
}

bool SizeGuard::Admit(clang::Token& token, bool is_parsed, const clang::SourceManager& sources) {
  if (status_.ok()) {
    ++tokens_;
    if (is_parsed) Nest(token);
    const std::string excess = Excess();
    if (excess.empty()) return true;
    const clang::PresumedLoc place = sources.getPresumedLoc(token.getLocation());
    status_ = absl::InvalidArgumentError(
        place.isValid() ? absl::StrCat(place.getFilename(), ":", place.getLine(), ": ", excess)
                        : excess);
  }
  // Clang reads a directive up to its own end, whatever else comes.
  if (token.isNot(tok::eod)) token.setKind(tok::eof);
  return false;
}

// A bound on the depth of the syntax tree, known before Clang has built and walked it.
void SizeGuard::Nest(const clang::Token& token) {
  const bool follows_end = last_ == tok::semi || last_ == tok::r_brace;
  const bool follows_item = last_ == tok::comma && levels_.back().is_list;
  if ((follows_end && token.isNot(tok::kw_else)) || follows_item) nesting_ = levels_.back().outer;
  if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
    const bool is_block = (last_ == tok::r_paren && !follows_cast_) || follows_end ||
                          last_ == tok::kw_else || last_ == tok::kw_do || last_ == tok::l_paren;
    levels_.push_back({++nesting_, token.is(tok::l_brace) && !is_block,
                       tok::getPunctuatorSpelling(last_) != nullptr || last_ == tok::kw_return});
  } else if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
    nesting_ = levels_.back().outer;
    follows_cast_ = levels_.back().may_be_cast;
    if (levels_.size() > 1) levels_.pop_back();
  } else if (token.isNot(tok::identifier) && !token.isLiteral()) {
    ++nesting_;
  }
  last_ = token.getKind();
}

std::string SizeGuard::Excess() const {
  const auto stack = stack_base_ - static_cast<const char*>(__builtin_frame_address(0));
  if (nesting_ > limits::kNesting || stack > kParserStackBytes / 2) {
    return absl::StrCat("this nests or chains more than ", limits::kNesting,
                        " operators and keywords; split the statement");
  }
  if (tokens_ <= limits::kTokens) return "";
  return absl::StrCat("with its headers and macros, the file has more than ", limits::kTokens,
                      " tokens; split it");
}

}  // namespace seacoral
