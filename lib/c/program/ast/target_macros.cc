// Finds the macros that a compiler predefines for a machine.

#include <map>

#include "absl/strings/str_cat.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "lib/c/program/ast/invocation.h"
#include "lib/c/program/flag_kinds.h"
#include "lib/c/program/machine.h"

namespace seacoral {
namespace {

using Macros = std::map<std::string, std::string>;

// They describe what a compiler does whatever it is told, or are Clang's alone.
constexpr char kCompilersOwn[] =
    "__FLT* __LDBL_* __DECIMAL_DIG__ __*_FMT*__ __GCC_* __CLANG_* __W[CI][HN]* __SIZEOF_* "
    "__[pP][iI]* "
    "__code_model* __seg_* __SEG_* __STDC* __REGISTER_PREFIX__ __NO_* __*_WIDTH__ __BITINT* "
    "__*_SUFFIX__ "
    "__SIG_ATOMIC* __CHAR* __ARM_FP16* __ARM_NEON* __ARM_FEATURE_MVE __BIGGEST_ALIGNMENT__ "
    "__flash*";

class MacroLister : public clang::PreprocessOnlyAction {
 public:
  Macros macros;

 protected:
  void EndSourceFileAction() override {
    const clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    for (const auto& entry : preprocessor.macros()) {
      const clang::MacroInfo* macro = preprocessor.getMacroInfo(entry.first);
      const std::string name = entry.first->getName().str();
      if (macro == nullptr || macro->isFunctionLike() || MatchesAny(kCompilersOwn, name)) continue;
      std::string& text = macros[name];
      for (const clang::Token& token : macro->tokens()) {
        absl::StrAppend(&text, !text.empty() && token.hasLeadingSpace() ? " " : "",
                        preprocessor.getSpelling(token));
      }
    }
  }
};

Macros Predefined(const std::vector<std::string>& flags) {
  clang::IgnoringDiagConsumer silence;
  std::shared_ptr<clang::CompilerInvocation> invocation =
      MakeInvocation("/dev/null", flags, silence);
  if (invocation == nullptr) return {};
  MacroLister lister;
  MakeCompiler(std::move(invocation), silence, llvm::vfs::getRealFileSystem())
      ->ExecuteAction(lister);
  return std::move(lister.macros);
}

}  // namespace

std::vector<std::string> MacroFlags(const Machine& machine) {
  const Macros own = Predefined(machine.reading_flags);
  const Macros x86 = Predefined({"--target=i686-linux-gnu", "-msse2"});
  std::vector<std::string> flags;
  for (const auto& [name, text] : x86) {
    if (!own.contains(name) || own.at(name) != text) flags.push_back("-U" + name);
  }
  for (const auto& [name, text] : own) {
    if (!x86.contains(name) || x86.at(name) != text)
      flags.push_back(absl::StrCat("-D", name, "=", text));
  }
  return flags;
}

}  // namespace seacoral
