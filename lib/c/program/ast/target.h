#ifndef SEACORAL_LIB_C_PROGRAM_AST_TARGET_H_
#define SEACORAL_LIB_C_PROGRAM_AST_TARGET_H_

#include <string>
#include <vector>

#include "lib/c/program/ast/toolchain.h"
#include "lib/c/program/machine.h"

namespace seacoral {

// What a compiler's command line builds for.
struct CompilerTarget {
  Machine machine;
  bool is_gcc = false;
  std::vector<std::string> implied_flags;  // They make the host's C more like the target's.
  std::vector<std::string> clang_flags;    // They make Clang compile for the target.
};

// With an `obstacle`, the machine is not reproduced, and that is why.
CompilerTarget TargetOf(const CompilerCommand& command, const std::string& obstacle);

// What replay does not reproduce of a foreign machine, for the user. Empty if there is nothing.
std::string DescribeDifferences(const Machine& machine);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_TARGET_H_
