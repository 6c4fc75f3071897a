#ifndef SEACORAL_LIB_C_PROGRAM_AST_TARGET_H_
#define SEACORAL_LIB_C_PROGRAM_AST_TARGET_H_

#include <string>
#include <vector>

#include "lib/c/program/file_build.h"

namespace seacoral {

// What a compiler's command line builds for.
struct CompilerTarget {
  Machine machine;
  bool is_gcc = false;
  std::vector<std::string> implied_flags;  // They make the host's C more like the target's.
  std::vector<std::string> clang_flags;    // They make Clang compile for the target.
};

CompilerTarget TargetOf(const std::string& compiler, const std::vector<std::string>& flags);

// How a foreign machine differs from the host, for the user.
std::string DescribeDifferences(const Machine& machine);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_TARGET_H_
