#ifndef SEACORAL_LIB_C_PROGRAM_COMPILE_COMMANDS_H_
#define SEACORAL_LIB_C_PROGRAM_COMPILE_COMMANDS_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/program/file_build.h"

namespace seacoral {

// What the configuration adds to every command.
struct AddedFlags {
  std::vector<std::string> flags;
  std::vector<std::string> ignored;  // Globs for flags that the user calls harmless.
  std::string target;                // As the user named it, if they did.
  std::string obstacle;              // Why tests need the host's types, if they do.
};

// How a project's C files are built.
struct CompileCommands {
  std::map<std::filesystem::path, FileBuild> listed;  // By absolute path.
  FileBuild other;                                    // For a file that is not listed.
  std::vector<std::string> notices;
};

// `path` is a compile_commands.json, or the folder that holds one. If it is empty, no file is
// listed.
absl::StatusOr<CompileCommands> ReadCompileCommands(const std::filesystem::path& path,
                                                    AddedFlags added = {});

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_COMPILE_COMMANDS_H_
