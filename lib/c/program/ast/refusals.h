#ifndef SEACORAL_LIB_C_PROGRAM_AST_REFUSALS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_REFUSALS_H_

#include <filesystem>

#include "absl/status/status.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/file_build.h"

namespace seacoral {

// Fails, naming the flag, if the build has one that cannot be honoured and that may bear on this
// file. With no source, only the flags that bear on every file count.
absl::Status CheckFlags(const std::filesystem::path& file, const FileBuild& build,
                        const Source* source);

// Whether the regular expression matches in any of the user's files, comments included.
bool UserTextMatches(const Source& source, const char* expression);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_REFUSALS_H_
