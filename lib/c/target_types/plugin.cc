// A plugin for Clang that gives a compile for 32-bit x86 the types of another machine. Its
// arguments are that machine's triple, and the bits of its double and of its long double.

#include <memory>
#include <string>
#include <vector>

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "lib/c/target_types/replay_layout.h"
#include "lib/c/target_types/widening.h"
#include "lib/support/clang_versions.h"

namespace seacoral {
namespace {

class Widener : public ShortPacker {
 public:
  explicit Widener(clang::ASTContext& context) : widening_(context) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) {
      auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      if (function != nullptr && function->doesThisDeclarationHaveABody())
        widening_.Rewrite(function->getBody());
    }
    return true;
  }

 private:
  Widening widening_;
};

class TargetTypes : public clang::PluginASTAction {
 protected:
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>& arguments) override {
    clang::TargetOptions options;
    options.Triple = arguments.at(0);
    facts_ = NewTargetInfo(compiler.getDiagnostics(), options);
    if (facts_ == nullptr) return false;
    clang::LangOptions language = compiler.getLangOpts();
    if (facts_->getDoubleWidth() == 32) language.DoubleSize = std::stoi(arguments.at(1));
    language.LongDoubleSize = facts_->getLongDoubleWidth() == 128 ? std::stoi(arguments.at(2)) : 0;
    AdjustToLanguage(*facts_, compiler.getDiagnostics(), language);
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    ReplayLayout(*facts_).ApplyTo(compiler.getTarget());
    clang::ASTContext& context = compiler.getASTContext();
    if (facts_->getWCharType() == clang::TargetInfo::UnsignedInt)
      context.WideCharTy = context.UnsignedIntTy;
    return std::make_unique<Widener>(context);
  }

 private:
  std::shared_ptr<clang::TargetInfo> facts_;
};

// NOLINTNEXTLINE(cert-err58-cpp)
const clang::FrontendPluginRegistry::Add<TargetTypes> kRegistration("types", "a target's types");

}  // namespace
}  // namespace seacoral
