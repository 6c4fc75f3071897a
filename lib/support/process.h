#ifndef SEACORAL_LIB_SUPPORT_PROCESS_H_
#define SEACORAL_LIB_SUPPORT_PROCESS_H_

#include <sys/types.h>

#include <csignal>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "lib/support/files.h"

namespace seacoral {

struct Command {
  std::vector<std::string> arguments;    // The first is the program, looked up in PATH.
  std::filesystem::path directory;       // Empty: ours.
  std::vector<std::string> environment;  // "NAME=value", over ours.
  int channel = -1;                      // Becomes the child's descriptor 3.
  int output = -1;                       // Becomes its standard output and error. -1: discarded.
  uint32_t memory_mb = 0;                // Resident memory, descendants included. 0: no limit.
  // It may write only under `directory`, and cannot signal others or use the network.
  bool contained = false;
  // A contained program that forks, and stops signals in each fork itself.
  bool guards_signals = false;
};

struct Exit {
  int status = 0;  // Meaningful if `signal` is 0.
  int signal = 0;
  bool out_of_memory = false;
  bool out_of_tasks = false;  // It was contained, and started too many processes or threads.

  bool ok() const { return status == 0 && signal == 0; }
  // Whether someone else ended it, so that it may well succeed when run again.
  bool was_killed() const {
    return (signal == SIGKILL || signal == SIGTERM) && !out_of_memory && !out_of_tasks;
  }
  std::string Describe() const;  // Such as "was killed by SIGSEGV".
};

// A child and its descendants, none of which outlives this object or this process. Each runs under
// the seacoral-launch helper, so no signal handler, SIGCHLD or fork of the host is involved.
class Process {
 public:
  static absl::StatusOr<Process> Start(const Command& command);
  Process(Process&& other) noexcept;
  Process& operator=(Process&& other) noexcept;
  ~Process();

  // Becomes readable when the child has ended.
  int descriptor() const { return lifeline_.get(); }

  // Nothing if it is still running after `patience`.
  std::optional<Exit> Wait(absl::Duration patience);

  Exit Kill();

  // Suspends the child and its descendants, or lets them go on.
  void SetPaused(bool paused);

 private:
  Process(pid_t launcher, Descriptor lifeline)
      : launcher_(launcher), lifeline_(std::move(lifeline)) {}

  pid_t launcher_ = -1;
  Descriptor lifeline_;
  std::optional<Exit> exit_;
};

struct Completed {
  Exit exit;
  std::string output;  // The first megabyte.
};

// Runs a command and collects its output. Fails with kDeadlineExceeded after `patience`, and with
// kCancelled if the descriptor `stop` becomes readable.
absl::StatusOr<Completed> RunToEnd(Command command, absl::Duration patience, int stop = -1);

// Two connected stream sockets, closed on exec.
absl::StatusOr<std::pair<Descriptor, Descriptor>> SocketPair();

// The index of the first descriptor that is readable or closed; nothing after `patience`.
// Negative descriptors are skipped.
std::optional<size_t> WaitReadable(const std::vector<int>& descriptors, absl::Duration patience);

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_PROCESS_H_
