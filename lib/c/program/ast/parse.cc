// Runs Clang in this process, and records the tokens that its parser sees.

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "lib/c/program/ast/as_gcc.h"
#include "lib/c/program/ast/declarations.h"
#include "lib/c/program/ast/invocation.h"
#include "lib/c/program/ast/macros.h"
#include "lib/c/program/ast/mismatches.h"
#include "lib/c/program/ast/refusals.h"
#include "lib/c/program/ast/size_guard.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/ast/target_tokens.h"
#include "lib/c/program/parsed_file.h"
#include "lib/c/target_types/replay_layout.h"
#include "lib/support/clang_versions.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

// How the pragmas start that change what code means. Others are left out of labelled text.
constexpr std::array kMeaningfulPragmas = {"pack ",
                                           "STDC ",
                                           "weak ",
                                           "redefine_extname ",
                                           "ms_struct ",
                                           "options ",
                                           "align ",
                                           "float_control ",
                                           "GCC visibility ",
                                           "GCC target ",
                                           "GCC push_options ",
                                           "GCC pop_options ",
                                           "clang attribute ",
                                           "clang fp ",
                                           "clang section "};

constexpr char kCompilerMacros[] =
    "__GNUC|__clang|__llvm|__VERSION__|__has_(builtin|feature|extension)";

class TokenRecorder : public clang::PPCallbacks {
 public:
  TokenRecorder(clang::Preprocessor& preprocessor, std::vector<LocatedToken>& tokens)
      : preprocessor_(preprocessor), tokens_(tokens) {}

  void PragmaDirective(clang::SourceLocation location,
                       clang::PragmaIntroducerKind /*introducer*/) override {
    pragma_ = LocatedToken{{.is_pragma = true}, location};
  }

  // The watcher is not told of the tokens that #embed makes.
  void EmbedDirective(clang::SourceLocation location, llvm::StringRef /*name*/, bool /*is_angled*/,
                      clang::OptionalFileEntryRef file,
                      const clang::LexEmbedParametersResult& parameters) override {
    if (!file) return;
    const auto buffer = preprocessor_.getSourceManager().getMemoryBufferForFileOrNone(*file);
    llvm::StringRef bytes = buffer ? buffer->getBuffer() : "";
    if (parameters.MaybeOffsetParam) bytes = bytes.substr(parameters.MaybeOffsetParam->Offset);
    if (parameters.MaybeLimitParam) bytes = bytes.take_front(parameters.MaybeLimitParam->Limit);
    const auto add_all = [&](const auto& parameter) {
      if (!parameter) return;
      for (const clang::Token& token : parameter->Tokens) Add(token);
    };
    if (bytes.empty()) return add_all(parameters.MaybeIfEmptyParam);
    add_all(parameters.MaybePrefixParam);
    const std::vector<int> values(bytes.bytes_begin(), bytes.bytes_end());
    tokens_.push_back({{.text = absl::StrJoin(values, ",")}, location});
    add_all(parameters.MaybeSuffixParam);
  }

  void Record(const clang::Token& token, bool is_parsed) {
    if (pragma_) {
      RecordInPragma(token, *pragma_);
    } else if (is_parsed && !token.isAnnotation() && token.isNot(clang::tok::eof) &&
               !in_pragmas_.contains(token.getLocation())) {
      Add(token);
    }
  }

 private:
  void Add(const clang::Token& token) {
    const bool follows_space = token.hasLeadingSpace() || token.isAtStartOfLine();
    tokens_.push_back({{.text = preprocessor_.getSpelling(token), .follows_space = follows_space},
                       token.getLocation()});
  }

  void RecordInPragma(const clang::Token& token, LocatedToken& pragma) {
    if (token.isAnnotation()) return;
    std::string& text = pragma.token.text;
    if (token.isNot(clang::tok::eod)) {
      in_pragmas_.insert(token.getLocation());
      absl::StrAppend(&text, preprocessor_.getSpelling(token), " ");
      // The rest of a `#pragma mark` is read as text, and no token ends it.
      if (text != "mark ") return;
    }
    const auto is_its_start = [&](const char* start) { return text.starts_with(start); };
    if (std::ranges::any_of(kMeaningfulPragmas, is_its_start)) {
      text.insert(0, "#pragma ");
      tokens_.push_back(std::move(pragma));
    }
    pragma_.reset();
  }

  clang::Preprocessor& preprocessor_;
  std::vector<LocatedToken>& tokens_;
  std::optional<LocatedToken> pragma_;
  // Some pragmas hand their operands on to the parser, which must not pass for code.
  llvm::DenseSet<clang::SourceLocation> in_pragmas_;
};

class ReadAction : public clang::ASTFrontendAction {
 public:
  ReadAction(size_t appendix_offset, const ProgramOptions& options, const FileBuild& build,
             std::optional<GccVersion> gcc, SizeGuard& guard)
      : appendix_offset_(appendix_offset),
        options_(options),
        build_(build),
        gcc_(gcc),
        guard_(guard) {}

  bool asks_about_optimizer() const { return asks_about_optimizer_; }
  absl::StatusOr<ParsedFile> TakeResult() { return std::move(result_); }

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    if (gcc_.has_value()) PassForGcc(*gcc_, preprocessor);
    if (build_.machine.is_reproduced())
      ReplayLayout(compiler.getTarget()).ApplyTo(compiler.getTarget());
    if (build_.machine.is_foreign()) target_tokens_.emplace(preprocessor);
    auto recorder = std::make_unique<TokenRecorder>(preprocessor, tokens_);
    // The watcher must also get what the parser never sees: pragmas, and macros' raw arguments.
    preprocessor.setPreprocessToken(true);
    preprocessor.setTokenWatcher([&, recorder = recorder.get()](const clang::Token& token) {
      const unsigned count = preprocessor.getTokenCount();
      const bool is_parsed = std::exchange(parsed_, count) != count &&
                             !(target_tokens_ && target_tokens_->is_reading_on());
      // Clang can be steered only by changing its own token, as into the end of the file.
      auto& own = const_cast<clang::Token&>(token);
      if (is_parsed && target_tokens_) target_tokens_->Rewrite(own);
      if (guard_.Admit(own, is_parsed, preprocessor.getSourceManager()))
        recorder->Record(own, is_parsed);
    });
    preprocessor.addPPCallbacks(std::move(recorder));
    preprocessor.addPPCallbacks(WatchIncludes(compiler.getSourceManager(), headers_));
    return std::make_unique<ShortPacker>();
  }

  void EndSourceFileAction() override {
    const clang::CompilerInstance& compiler = getCompilerInstance();
    if (compiler.getDiagnostics().hasErrorOccurred() || !guard_.status().ok()) return;
    const Source source(compiler.getASTContext(), std::move(tokens_), appendix_offset_, options_);
    const fs::path path = getCurrentFile().str();
    const absl::Status honoured = CheckFlags(path, build_, &source);
    result_ = honoured.ok() ? ReadDeclarations(source, build_.machine) : honoured;
    if (!result_.ok()) return;
    result_->file.path = path;
    const auto has_registers = [](const Function& one) { return one.traits[kHasRegisters]; };
    result_->file.is_rewritten =
        target_tokens_ && (target_tokens_->has_changed() ||
                           std::ranges::any_of(result_->file.functions, has_registers));
    NoteMacros(compiler.getPreprocessor(), result_->file);
    if (HeadersStandAlone(source, result_->file)) result_->file.headers = std::move(headers_);
    const std::vector<Divergence> divergences =
        gcc_.has_value() ? std::vector<Divergence>()
                         : CompareViews(path, build_, UserTextMatches(source, kCompilerMacros));
    NoteMismatches(source, build_, divergences, *result_);
    for (const Divergence& divergence : divergences) {
      if (!result_->differs_for) result_->differs_for = divergence.view->gcc;
    }
    asks_about_optimizer_ =
        !build_.optimizer_macros.empty() && UserTextMatches(source, "__OPTIMIZE");
  }

 private:
  size_t appendix_offset_;
  const ProgramOptions& options_;
  const FileBuild& build_;
  std::optional<GccVersion> gcc_;
  SizeGuard& guard_;
  bool asks_about_optimizer_ = false;
  unsigned parsed_ = 0;
  std::optional<TargetTokens> target_tokens_;
  std::vector<LocatedToken> tokens_;
  std::vector<std::string> headers_;
  absl::StatusOr<ParsedFile> result_;
};

absl::Status ClangError(const fs::path& path, const std::string& diagnostics) {
  return absl::InvalidArgumentError(
      diagnostics.empty() ? absl::StrCat("Clang cannot read ", path.string(), " with these flags")
                          : absl::StripTrailingAsciiWhitespace(diagnostics));
}

absl::StatusOr<ParsedFile> ParseAs(const fs::path& path, const std::string& appendix,
                                   const ProgramOptions& options, FileBuild build,
                                   std::optional<GccVersion> gcc) {
  SC_RETURN_IF_ERROR(CheckFlags(path, build, nullptr));
  SC_ASSIGN_OR_RETURN(const std::string content, ReadFile(path));
  std::string diagnostics;
  llvm::raw_string_ostream stream(diagnostics);
  const DiagnosticOptions printer_options;
  printer_options->ShowPresumedLoc = true;
  clang::TextDiagnosticPrinter printer(stream, printer_options.ForClang());

  std::shared_ptr<clang::CompilerInvocation> invocation =
      MakeInvocation(path, build.ReadingFlags(), printer);
  if (invocation == nullptr) return ClangError(path, diagnostics);
  invocation->getPreprocessorOpts().addRemappedFile(
      path.string(),
      llvm::MemoryBuffer::getMemBufferCopy(content + appendix, path.string()).release());

  SizeGuard guard;
  const auto compiler = MakeCompiler(std::move(invocation), printer, guard.Files());
  ReadAction action(content.size(), options, build, gcc, guard);
  const bool is_valid = compiler->ExecuteAction(action);
  SC_RETURN_IF_ERROR(guard.status());
  if (!is_valid) return ClangError(path, diagnostics);
  SC_ASSIGN_OR_RETURN(ParsedFile parsed, action.TakeResult());
  const std::vector<std::string>& macros = build.optimizer_macros;
  if (action.asks_about_optimizer() && std::ranges::count(build.flags, macros[0]) == 0) {
    build.flags.insert(build.flags.end(), macros.begin(), macros.end());
    return ParseAs(path, appendix, options, std::move(build), gcc);
  }
  parsed.file.path = path;
  parsed.file.machine = std::move(build.machine);
  parsed.file.flags = std::move(build.flags);
  parsed.file.ignored_flags = std::move(build.ignored);
  return parsed;
}

}  // namespace

absl::StatusOr<ParsedFile> ParseFile(const fs::path& path, const std::string& appendix,
                                     const ProgramOptions& options, std::optional<GccVersion> gcc) {
  const auto own = options.own_builds.find(path);
  return ParseAs(path, appendix, options,
                 own != options.own_builds.end() ? own->second : options.build, gcc);
}

}  // namespace seacoral
