#ifndef SEACORAL_LIB_C_PROGRAM_AST_INVOCATION_H_
#define SEACORAL_LIB_C_PROGRAM_AST_INVOCATION_H_

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace seacoral {

// What Clang's driver makes of these flags for a C file, with all that would print or write a file
// turned off. Nothing if it rejects them, in which case it has told `printer` why.
std::shared_ptr<clang::CompilerInvocation> MakeInvocation(const std::filesystem::path& file,
                                                          const std::vector<std::string>& flags,
                                                          clang::DiagnosticConsumer& printer);

// A compiler that reads through `files`, and says nothing but to `printer`.
std::unique_ptr<clang::CompilerInstance> MakeCompiler(
    std::shared_ptr<clang::CompilerInvocation> invocation, clang::DiagnosticConsumer& printer,
    const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>& files);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_INVOCATION_H_
