#include "lib/c/program/ast/as_gcc.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "clang/Lex/MacroInfo.h"

namespace seacoral {
namespace {

// gcc's definitions are made under these names, and swapped in while a user's file is read.
constexpr char kSpare[] = "__sc_gcc";

class MacroSwapper : public clang::PPCallbacks {
 public:
  MacroSwapper(clang::Preprocessor& preprocessor, std::vector<std::string> names)
      : preprocessor_(preprocessor), names_(std::move(names)) {}

  void FileChanged(clang::SourceLocation where, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) override {
    const clang::SourceManager& manager = preprocessor_.getSourceManager();
    // The main file is entered once before the predefined macros are read.
    const bool has_macros = preprocessor_.isMacroDefined(kSpare);
    const bool is_file = manager.getFileEntryForID(manager.getFileID(where)) != nullptr;
    if (!has_macros || !is_file || is_gcc_ == (kind == clang::SrcMgr::C_User)) return;
    is_gcc_ = !is_gcc_;
    for (const std::string& name : names_) {
      clang::IdentifierInfo* real = preprocessor_.getIdentifierInfo(name);
      clang::IdentifierInfo* spare = preprocessor_.getIdentifierInfo(kSpare + name);
      clang::MacroInfo* until_now = preprocessor_.getMacroInfo(real);
      Define(real, preprocessor_.getMacroInfo(spare), where);
      Define(spare, until_now, where);
    }
  }

 private:
  // With no macro, the name becomes undefined.
  void Define(clang::IdentifierInfo* name, clang::MacroInfo* macro, clang::SourceLocation where) {
    if (macro != nullptr) {
      preprocessor_.appendDefMacroDirective(name, macro, where);
    } else if (name->hasMacroDefinition()) {
      preprocessor_.appendMacroDirective(
          name, new (preprocessor_.getPreprocessorAllocator()) clang::UndefMacroDirective(where));
    }
  }

  clang::Preprocessor& preprocessor_;
  const std::vector<std::string> names_;
  bool is_gcc_ = false;
};

}  // namespace

void PassForGcc(GccVersion version, clang::Preprocessor& preprocessor) {
  const std::vector<std::pair<std::string, std::string>> values = {
      {"__GNUC__", absl::StrCat(version.major)},
      {"__GNUC_MINOR__", absl::StrCat(version.minor)},
      {"__GNUC_PATCHLEVEL__", "0"},
      {"__VERSION__", absl::StrCat("\"", version.major, ".", version.minor, ".0\"")}};
  std::vector<std::string> names = {"__clang__",         "__clang_major__",
                                    "__clang_minor__",   "__clang_patchlevel__",
                                    "__clang_version__", "__llvm__"};
  // Clang would answer these for itself. An old gcc lacks them, so code takes its other branch.
  if (version.major < 10)
    names.insert(names.end(), {"__has_builtin", "__has_feature", "__has_extension"});
  std::string definitions;
  for (const auto& [name, value] : values) {
    absl::StrAppend(&definitions, "#define ", kSpare, name, " ", value, "\n");
    names.push_back(name);
  }
  preprocessor.setPredefines(
      absl::StrCat(definitions, "#define ", kSpare, "\n", preprocessor.getPredefines()));
  preprocessor.addPPCallbacks(std::make_unique<MacroSwapper>(preprocessor, std::move(names)));
}

}  // namespace seacoral
