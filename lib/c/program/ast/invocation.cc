#include "lib/c/program/ast/invocation.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "lib/c/program/flag_kinds.h"
#include "lib/support/clang_install.h"
#include "lib/support/clang_versions.h"
#include "lib/support/files.h"
#include "llvm/Support/VirtualFileSystem.h"

#if CLANG_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#endif

namespace seacoral {
namespace {

constexpr char kPrintingFlags[] =
    "-v --verbose --version -### -help --help* -print-* --print-* -dump* -MJ*";

}  // namespace

std::shared_ptr<clang::CompilerInvocation> MakeInvocation(const std::filesystem::path& file,
                                                          const std::vector<std::string>& flags,
                                                          clang::DiagnosticConsumer& printer) {
  const std::string our_headers = PrivateDirectory() / "include";
  const std::string driver = ClangFolder() / "clang";
  const std::string resources = ClangResources();
  const std::string root = SystemRootFlag();
  std::vector<const char*> arguments = {driver.c_str(), "-resource-dir", resources.c_str()};
  if (!root.empty()) arguments.push_back(root.c_str());
  for (const std::string& flag : flags) {
    if (!MatchesAny(kPrintingFlags, flag)) arguments.push_back(flag.c_str());
  }
  arguments.insert(arguments.end(), {"-w", "-D__SEACORAL__", "-isystem", our_headers.c_str(), "-x",
                                     "c", file.c_str()});
  const DiagnosticOptions diagnostic_options;
  clang::CreateInvocationOptions options;
  options.Diags = llvm::makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
      llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(), diagnostic_options.ForClang(), &printer,
      /*ShouldOwnClient=*/false);
  options.Diags->setIgnoreAllWarnings(true);
  // Unlike the default one, this has a working directory of its own.
  options.VFS = llvm::vfs::createPhysicalFileSystem().release();
  std::shared_ptr<clang::CompilerInvocation> invocation =
      clang::createInvocation(arguments, options);
  if (invocation == nullptr || options.Diags->hasErrorOccurred()) return nullptr;
  // A compiler may leak, write files and crash on request. A library may not.
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDependencyOutputOpts() = clang::DependencyOutputOptions();
  invocation->getDiagnosticOpts().DiagnosticSerializationFile.clear();
  invocation->getHeaderSearchOpts().Verbose = false;
  invocation->getPreprocessorOpts().DisablePragmaDebugCrash = true;
  return invocation;
}

std::unique_ptr<clang::CompilerInstance> MakeCompiler(
    std::shared_ptr<clang::CompilerInvocation> invocation, clang::DiagnosticConsumer& printer,
    const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>& files) {
#if CLANG_VERSION_MAJOR >= 22
  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler->createVirtualFileSystem(files, &printer);
  compiler->createDiagnostics(&printer, /*ShouldOwnClient=*/false);
  compiler->createFileManager();
#else
  auto compiler = std::make_unique<clang::CompilerInstance>();
  compiler->setInvocation(std::move(invocation));
  compiler->createDiagnostics(&printer, /*ShouldOwnClient=*/false);
  compiler->createFileManager(clang::createVFSFromCompilerInvocation(
      compiler->getInvocation(), compiler->getDiagnostics(), files));
#endif
  compiler->setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  return compiler;
}

}  // namespace seacoral
