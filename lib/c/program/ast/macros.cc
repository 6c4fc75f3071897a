#include "lib/c/program/ast/macros.h"

#include <algorithm>

#include "clang/Basic/SourceManager.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

class IncludeWatcher : public clang::PPCallbacks {
 public:
  IncludeWatcher(const clang::SourceManager& manager, std::vector<std::string>& headers)
      : manager_(manager), headers_(headers) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token& /*keyword*/,
                          llvm::StringRef name, bool is_angled, clang::CharSourceRange /*range*/,
                          clang::OptionalFileEntryRef file, llvm::StringRef /*search_path*/,
                          llvm::StringRef /*relative_path*/, const clang::Module* /*module*/,
                          bool /*is_imported*/, clang::SrcMgr::CharacteristicKind kind) override {
    if (!manager_.isWrittenInMainFile(hash) || !file) return;
    if (has_macro_) return headers_.clear();
    const bool is_by_name = is_angled || clang::SrcMgr::isSystem(kind);
    headers_.push_back(is_by_name ? "<" + name.str() + ">" : file->getName().str());
  }

  void MacroDefined(const clang::Token& name, const clang::MacroDirective* /*macro*/) override {
    has_macro_ |= manager_.isWrittenInMainFile(name.getLocation());
  }

  void MacroUndefined(const clang::Token& name, const clang::MacroDefinition& /*macro*/,
                      const clang::MacroDirective* /*directive*/) override {
    has_macro_ |= manager_.isWrittenInMainFile(name.getLocation());
  }

 private:
  const clang::SourceManager& manager_;
  std::vector<std::string>& headers_;
  bool has_macro_ = false;  // The file has set one, on which a later header may depend.
};

}  // namespace

std::unique_ptr<clang::PPCallbacks> WatchIncludes(const clang::SourceManager& manager,
                                                  std::vector<std::string>& headers) {
  return std::make_unique<IncludeWatcher>(manager, headers);
}

void NoteMacros(clang::Preprocessor& preprocessor, SourceFile& file) {
  for (const auto& entry : preprocessor.macros()) {
    const clang::IdentifierInfo* name = entry.first;
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(name);
    if (macro == nullptr || name->getName().starts_with("__")) continue;
    if (macro->getNumTokens() == 1 && macro->tokens()[0].getIdentifierInfo() == name) continue;
    const std::string text = name->getName().str();
    file.macros.insert(text);
    const bool is_wanted = text.ends_with("_MAX") || text.ends_with("_MIN") || text == "true";
    if (is_wanted && preprocessor.getSourceManager().isInSystemHeader(macro->getDefinitionLoc()))
      file.standard_macros.insert(text);
  }
  const auto has_changed = [&](const std::string& text) {
    return std::ranges::any_of(IdentifiersIn(text), [&](const std::string& name) {
      const clang::MacroDirective* last =
          preprocessor.getLocalMacroDirectiveHistory(preprocessor.getIdentifierInfo(name));
      return last != nullptr && last->getPrevious() != nullptr &&
             !(last->isDefined() &&
               preprocessor.getSourceManager().isInSystemHeader(last->getLocation()));
    });
  };
  for (Function& function : file.functions) {
    Vocabulary& words = function.vocabulary;
    for (auto& [subject, constants] : words.constants)
      std::erase_if(constants, [&](const auto& constant) { return has_changed(constant.text); });
    std::erase_if(words.registers, [&](const auto& named) { return has_changed(named.second); });
  }
}

bool HeadersStandAlone(const Source& source, const SourceFile& file) {
  const TokenText& text = source.text();
  const auto is_own = [&](const Token& token) { return text.files[token.file] == file.path; };
  const auto is_defined_elsewhere = [&](const auto& symbol) {
    return !symbol.is_static && symbol.place.file != file.path;
  };
  return std::all_of(std::ranges::find_if(text.tokens, is_own), text.tokens.end(), is_own) &&
         std::ranges::none_of(file.functions, is_defined_elsewhere) &&
         std::ranges::none_of(file.globals, [&](const GlobalVariable& global) {
           return global.is_defined && is_defined_elsewhere(global);
         });
}

}  // namespace seacoral
