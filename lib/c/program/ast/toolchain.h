#ifndef SEACORAL_LIB_C_PROGRAM_AST_TOOLCHAIN_H_
#define SEACORAL_LIB_C_PROGRAM_AST_TOOLCHAIN_H_

#include <filesystem>
#include <string>
#include <vector>

#include "lib/c/program/machine.h"
#include "llvm/TargetParser/Triple.h"

namespace seacoral {

// One run of the user's compiler.
struct CompilerCommand {
  std::string compiler;  // Empty if none is named.
  std::vector<std::string> flags;
  std::filesystem::path directory;
};

// Whether the folder has the headers of a C library, or a compiler's own.
bool HasStandardHeaders(const std::filesystem::path& folder);

// The folder of the headers of the command's C library, found without running its compiler. Empty
// if there is none.
std::string FindLibc(const CompilerCommand& command, const llvm::Triple& triple);

// What makes Clang see the headers of a machine that is reproduced, and not the host's.
std::vector<std::string> HeaderFlags(const Machine& machine);

// Sets the compiler, its flags and the simulator of the machine's suites.
void ChooseSuiteTools(const CompilerCommand& command, const llvm::Triple& triple, Machine& machine);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_TOOLCHAIN_H_
