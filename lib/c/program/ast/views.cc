#include "lib/c/program/ast/views.h"

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "lib/c/program/ast/as_gcc.h"
#include "lib/c/program/ast/invocation.h"
#include "lib/c/program/ast/size_guard.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using clang::SourceLocation;
using Words = std::vector<std::string>;

// What each line of the user's files expands to. The system's macros differ between machines in
// ways that mean nothing, so only the tokens that the user wrote count, in any order and number.
struct Expansion {
  std::map<Divergence::Line, std::set<std::string>> tokens;  // Each is its text, a space and more.
  std::set<Divergence::Line> packing;                        // Of each `#pragma pack`.
  Words system_folders;
};

std::optional<Divergence::Line> LineOf(SourceLocation location,
                                       const clang::SourceManager& manager) {
  location = manager.getExpansionLoc(location);
  const clang::FileEntry* file = manager.getFileEntryForID(manager.getFileID(location));
  if (file == nullptr) return std::nullopt;
  return Divergence::Line{file->getUniqueID(), manager.getSpellingLineNumber(location)};
}

class Recorder : public clang::PPCallbacks {
 public:
  Recorder(clang::Preprocessor& preprocessor, Expansion& expansion)
      : preprocessor_(preprocessor),
        manager_(preprocessor.getSourceManager()),
        expansion_(expansion) {}

  // The target's own headers are seldom on this machine. What they define then differs.
  bool FileNotFound(llvm::StringRef /*name*/) override { return true; }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    const clang::MacroInfo& macro = *definition.getMacroInfo();
    if (!IsUsers(name.getLocation()) ||
        !manager_.isWrittenInBuiltinFile(macro.getDefinitionLoc())) {
      return;
    }
    for (const clang::Token& part : macro.tokens()) {
      Add(name.getLocation(), preprocessor_.getSpelling(part) + " predefined");
    }
  }

  void PragmaDirective(SourceLocation location, clang::PragmaIntroducerKind /*kind*/) override {
    const auto line = LineOf(location, manager_);
    const llvm::StringRef rest = manager_.getCharacterData(manager_.getSpellingLoc(location));
    if (line && IsUsers(location) && rest.split('\n').first.contains("pack")) {
      expansion_.packing.insert(*line);
    }
  }

  void Record(const clang::Token& token) {
    if (token.isAnnotation() || !IsUsers(token.getLocation())) return;
    const SourceLocation spelling = manager_.getSpellingLoc(token.getLocation());
    const auto [file, offset] = manager_.getDecomposedLoc(spelling);
    const bool is_in_file = manager_.getFileEntryForID(file) != nullptr;
    if (!is_in_file && manager_.isWrittenInScratchSpace(spelling) &&
        clang::tok::isStringLiteral(token.getKind())) {
      return;  // Such as __TIME__.
    }
    Add(token.getLocation(),
        absl::StrCat(preprocessor_.getSpelling(token), " ", is_in_file ? offset : 0));
  }

 private:
  bool IsUsers(SourceLocation location) const {
    // A token made by ## is spelled in no file, and belongs to the macro that pasted it.
    while (location.isMacroID() &&
           manager_.isWrittenInScratchSpace(manager_.getSpellingLoc(location))) {
      location = manager_.getImmediateMacroCallerLoc(location);
    }
    return !manager_.isInSystemHeader(manager_.getSpellingLoc(location)) &&
           !manager_.isInSystemHeader(manager_.getExpansionLoc(location));
  }

  void Add(SourceLocation location, std::string token) {
    if (const auto line = LineOf(location, manager_)) {
      expansion_.tokens[*line].insert(std::move(token));
    }
  }

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& manager_;
  Expansion& expansion_;
};

class ExpandAction : public clang::PreprocessorFrontendAction {
 public:
  ExpandAction(SizeGuard& guard, std::optional<GccVersion> gcc) : guard_(guard), gcc_(gcc) {}

  std::optional<Expansion> TakeResult() { return std::move(result_); }

 protected:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    Expansion& expansion = result_.emplace();
    for (const auto& folder : getCompilerInstance().getHeaderSearchOpts().UserEntries) {
      if (folder.Group == clang::frontend::ExternCSystem) {
        expansion.system_folders.push_back(folder.Path);
      }
    }
    auto owned = std::make_unique<Recorder>(preprocessor, expansion);
    Recorder& recorder = *owned;
    preprocessor.addPPCallbacks(std::move(owned));
    if (gcc_.has_value()) PassForGcc(*gcc_, preprocessor);
    preprocessor.setPreprocessToken(true);
    preprocessor.setTokenWatcher([&](const clang::Token& token) {
      guard_.Admit(const_cast<clang::Token&>(token), /*is_parsed=*/false,
                   preprocessor.getSourceManager());
    });
    preprocessor.EnterMainSourceFile();
    clang::Token token;
    for (preprocessor.Lex(token); token.isNot(clang::tok::eof); preprocessor.Lex(token)) {
      recorder.Record(token);
    }
    if (!guard_.status().ok()) result_.reset();
  }

 private:
  SizeGuard& guard_;
  std::optional<GccVersion> gcc_;
  std::optional<Expansion> result_;
};

// Errors are passed over, since an `#error` about an unknown compiler does not stop Clang.
std::optional<Expansion> Expand(const fs::path& file, const Words& flags,
                                std::optional<GccVersion> gcc) {
  clang::IgnoringDiagConsumer silence;
  std::shared_ptr<clang::CompilerInvocation> invocation = MakeInvocation(file, flags, silence);
  if (invocation == nullptr) return std::nullopt;
  SizeGuard guard;
  const auto compiler = MakeCompiler(std::move(invocation), silence, guard.Files());
  compiler->getDiagnostics().setSuppressAllDiagnostics(true);
  ExpandAction action(guard, gcc);
  compiler->ExecuteAction(action);
  return action.TakeResult();
}

// The host's C library stands in for the target's, but Clang's own headers give the limits of
// types.
Words WithHostHeaders(Words flags, const Words& system_folders) {
  flags.emplace_back("-ffreestanding");
  for (const std::string& folder : system_folders)
    flags.insert(flags.end(), {"-idirafter", folder});
  return flags;
}

void AddDifferences(const Expansion& one, const Expansion& other, Divergence& divergence) {
  static const std::set<std::string> none;
  for (const auto& [line, tokens] : one.tokens) {
    const auto found = other.tokens.find(line);
    const std::set<std::string>& theirs = found != other.tokens.end() ? found->second : none;
    for (const std::string& token : tokens) {
      if (theirs.contains(token)) continue;
      divergence.lines.insert(line);
      divergence.names.insert(token.substr(0, token.find(' ')));
    }
  }
}

}  // namespace

bool Divergence::Touches(clang::SourceRange range, const clang::SourceManager& manager) const {
  if (is_everywhere) return true;
  const std::optional<Line> first = LineOf(range.getBegin(), manager);
  const std::optional<Line> last = LineOf(manager.getExpansionRange(range).getEnd(), manager);
  if (!first || !last) return false;
  const auto next = lines.lower_bound(*first);
  return next != lines.end() && *next <= *last;
}

std::vector<Divergence> CompareViews(const fs::path& file, const FileBuild& build,
                                     bool asks_for_compiler) {
  std::optional<Expansion> ours;
  std::vector<Divergence> all;
  const FileBuild::View* last = nullptr;
  const Words flags = build.ReadingFlags();
  for (const FileBuild::View& view : build.views) {
    // Expanding a file costs about as much as parsing it, so views that cannot differ are skipped.
    const bool is_seen = view.flags == flags || (last != nullptr && view.flags == last->flags);
    if (is_seen && !asks_for_compiler) continue;
    if (std::exchange(last, &view) == nullptr) ours = Expand(file, flags, std::nullopt);
    Words own = view.flags;
    own.insert(own.end(), build.optimizer_macros.begin(), build.optimizer_macros.end());
    if (ours && build.machine.is_foreign() && !build.machine.is_reproduced())
      own = WithHostHeaders(own, ours->system_folders);
    const std::optional<Expansion> theirs = Expand(file, own, view.gcc);
    Divergence divergence = {.view = &view};
    divergence.is_everywhere = !ours || !theirs || ours->packing != theirs->packing;
    if (ours && theirs) {
      AddDifferences(*ours, *theirs, divergence);
      divergence.names.clear();
      AddDifferences(*theirs, *ours, divergence);
    }
    if (divergence.is_everywhere || !divergence.lines.empty()) all.push_back(std::move(divergence));
  }
  return all;
}

}  // namespace seacoral
