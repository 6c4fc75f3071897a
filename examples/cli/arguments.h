#ifndef SEACORAL_EXAMPLES_CLI_ARGUMENTS_H_
#define SEACORAL_EXAMPLES_CLI_ARGUMENTS_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/config.h"
#include "seacoral/gates.h"

namespace seacoral::cli {

// What a command line asks for.
struct Invocation {
  std::string command;                // As in the usage text, or "help" or "version".
  std::filesystem::path config_file;  // The one that was read, or that `init` is to write.
  Config config;                      // The file, with the flags over it.
  Gates gates;
  std::vector<std::string> subjects;  // Of `accept`, `update`, `review`, `merge` or `conform`.
  Review review;
  bool accepts = false;
};

// `words` are the arguments after the program's name.
absl::StatusOr<Invocation> ReadArguments(const std::vector<std::string>& words);

}  // namespace seacoral::cli

#endif  // SEACORAL_EXAMPLES_CLI_ARGUMENTS_H_
