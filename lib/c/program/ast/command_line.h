#ifndef SEACORAL_LIB_C_PROGRAM_AST_COMMAND_LINE_H_
#define SEACORAL_LIB_C_PROGRAM_AST_COMMAND_LINE_H_

#include <filesystem>
#include <string>
#include <vector>

#include "lib/c/program/compile_commands.h"
#include "lib/c/program/file_build.h"

namespace seacoral {

// Sorts the flags of one run of a compiler in `directory`. Every flag is kept unless it is known to
// be harmless, or is listed as one that cannot be honoured.
FileBuild ReadCommandLine(const std::vector<std::string>& command,
                          const std::filesystem::path& directory, const AddedFlags& added);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_COMMAND_LINE_H_
