#ifndef SEACORAL_LIB_SUPPORT_CLANG_VERSIONS_H_
#define SEACORAL_LIB_SUPPORT_CLANG_VERSIONS_H_

// The calls that Clang 19 and Clang 22 spell differently.

#include <memory>
#include <string>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"

namespace seacoral {

inline unsigned BitWidthOf(const clang::FieldDecl& field) {
  return field.getBitWidth()->EvaluateKnownConstInt(field.getASTContext()).getZExtValue();
}

inline clang::QualType TypeOfRecord(const clang::RecordDecl& record) {
  return record.getASTContext().getTypeDeclType(static_cast<const clang::TypeDecl*>(&record));
}

inline std::string AssemblyOf(const clang::GCCAsmStmt& statement) {
#if CLANG_VERSION_MAJOR >= 22
  return statement.getAsmString();
#else
  return statement.getAsmString()->getBytes().str();
#endif
}

// Null if Clang does not know the machine.
inline std::shared_ptr<clang::TargetInfo> NewTargetInfo(clang::DiagnosticsEngine& diagnostics,
                                                        const clang::TargetOptions& given) {
  const auto options = std::make_shared<clang::TargetOptions>(given);
#if CLANG_VERSION_MAJOR >= 22
  clang::TargetInfo* const target = clang::TargetInfo::CreateTargetInfo(diagnostics, *options);
#else
  clang::TargetInfo* const target = clang::TargetInfo::CreateTargetInfo(diagnostics, options);
#endif
  // The deleter keeps the options alive, since the target points to them.
  return {target, [options](const clang::TargetInfo* made) { delete made; }};
}

inline void AdjustToLanguage(clang::TargetInfo& target, clang::DiagnosticsEngine& diagnostics,
                             clang::LangOptions& language) {
#if CLANG_VERSION_MAJOR >= 22
  target.adjust(diagnostics, language, /*Aux=*/nullptr);
#else
  target.adjust(diagnostics, language);
#endif
}

// It must outlive whatever is made with it.
class DiagnosticOptions {
 public:
  clang::DiagnosticOptions* operator->() const { return &*options_; }

#if CLANG_VERSION_MAJOR >= 22
  clang::DiagnosticOptions& ForClang() const { return *options_; }

 private:
  std::unique_ptr<clang::DiagnosticOptions> options_ = std::make_unique<clang::DiagnosticOptions>();
#else
  clang::DiagnosticOptions* ForClang() const { return options_.get(); }

 private:
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> options_ =
      llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
#endif
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_CLANG_VERSIONS_H_
