#ifndef SEACORAL_LIB_C_PROGRAM_PARSED_FILE_H_
#define SEACORAL_LIB_C_PROGRAM_PARSED_FILE_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/program/program.h"
#include "lib/c/program/syntax.h"
#include "lib/c/program/token_flow.h"
#include "lib/c/program/token_text.h"

namespace seacoral {

// The function that holds ProgramOptions::assumptions, and the file name that its lines get.
inline constexpr char kAssumptionsFunction[] = "sc_assumptions";
inline constexpr char kAssumptionsFile[] = "project.assume";

// The stack that ParseFile needs for the deepest code that it takes.
inline constexpr int kParserStackBytes = 256 << 20;

// What labelling and glue need to know of a function, beyond what Function says.
struct Definition {
  Body body;
  TokenFlow flow;
  std::vector<Wrap> surrounding_hooks;  // For registers, variadic arguments and waits.
  std::vector<Wrap> target_checks;  // Around each integer that may not fit its type on the target.
  std::vector<Wrap> other_choices;  // For the twin.
  // For each parameter, the C type through which a caller reads it. Nothing if one has no name.
  std::optional<std::vector<std::string>> argument_types;
  bool is_on_demand = false;    // It is inline or in a header, so a compiler may never emit it.
  bool is_inline_only = false;  // C99's `inline`, which leaves the symbol to some other file.
  std::string opening;  // If not empty, C that goes before its body and leaves a brace open.
  std::optional<uint32_t> implicit_return;  // The closing brace of a `main` that returns int.
};

struct ParsedFile {
  SourceFile file;                      // Its path, types, functions and globals.
  std::vector<Definition> definitions;  // One for each function.
  std::set<std::string> unaddressable;  // Globals that live in registers.
  TokenText text;
  std::map<uint32_t, std::string> stand_ins;  // For the twin: other text for some tokens.
  std::set<std::filesystem::path> included;   // Those of ProgramOptions::files that it includes.
  std::optional<Uses> assumed;                // Of kAssumptionsFunction, if it is there.
  std::optional<GccVersion> differs_for;      // A gcc that takes other `#if` branches in it.
};

// Runs Clang on a file as if it ended with `appendix`. The options' paths must be absolute.
// With a `gcc`, the user's files take that compiler's `#if` branches.
absl::StatusOr<ParsedFile> ParseFile(const std::filesystem::path& path, const std::string& appendix,
                                     const ProgramOptions& options, std::optional<GccVersion> gcc);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_PARSED_FILE_H_
