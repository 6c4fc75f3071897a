#ifndef SEACORAL_KIT_PROGRAM_H_
#define SEACORAL_KIT_PROGRAM_H_

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "seacoral/plugin/analyzer.h"

// Finding and running the outside programs that plugins wrap.
namespace seacoral::plugin {

struct Wanted {
  std::string name;                        // Of its file.
  std::vector<std::string> version_flags;  // With these it prints its version, and quickly.
  std::string version_prefix;              // What precedes the version in that output, if anything.
  int least_major = 0;
  std::string how_to_get;
  bool ignores_status = false;  // It ends with an error after it has printed its version.
};

struct Program {
  std::filesystem::path path;
  std::string version;  // Such as "6.6.0".
  std::string banner;   // All that it printed when asked for that.
};

// Looks in PATH, then in the private folder that cmake/setup.sh fills.
std::optional<std::filesystem::path> Locate(const std::string& name);

// Needs no host, so it suits Analyzer::Check. The error is one line: the program is missing, too
// old, crashes, hangs or prints no version.
absl::StatusOr<Program> FindProgram(const Wanted& wanted);

struct Watcher {
  // Gets standard output and error as they come, in pieces of any size.
  std::function<void(absl::string_view)> on_output;
  // Called about 20 times a second. False ends the program.
  std::function<bool()> keep_going;
  absl::Duration limit = absl::InfiniteDuration();
};

struct Finished {
  std::optional<sc_exit> exit;  // Nothing if it was cut short.
  std::string tail;             // The last few kilobytes that it printed.

  bool succeeded() const { return exit.has_value() && exit->signal == 0 && exit->status == 0; }
};

// Runs the command until it ends, the watcher ends it, or the host asks to stop.
absl::StatusOr<Finished> RunProgram(const Host& host, Command command, const Watcher& watcher = {});

// One line that says how the program ended, with the last line of its output or with `detail`.
absl::Status Failure(absl::string_view name, const Finished& finished,
                     absl::string_view detail = "");

}  // namespace seacoral::plugin

#endif  // SEACORAL_KIT_PROGRAM_H_
