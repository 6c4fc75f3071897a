#ifndef SEACORAL_LIB_C_PROGRAM_AST_VENDOR_COMMANDS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_VENDOR_COMMANDS_H_

#include <optional>
#include <string>

#include "lib/c/program/ast/toolchain.h"

namespace seacoral {

// A command of a vendor's compiler, as gcc would be given it.
struct VendorCommand {
  CompilerCommand as_gcc;
  std::string own_macro;  // By which code tells that compiler, whose extensions we cannot read.
};

// Nothing unless the compiler is IAR's for ARM.
std::optional<VendorCommand> TranslateVendorCommand(const CompilerCommand& command);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_VENDOR_COMMANDS_H_
