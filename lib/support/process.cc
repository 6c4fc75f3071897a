#include "lib/support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "lib/support/clang_install.h"
#include "lib/support/contain.h"
#include "lib/support/launch.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

constexpr size_t kMaxOutput = 1 << 20;

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Code under test gets none of our variables: they may hold secrets, and tests must not need them.
std::vector<std::string> Environment(const Command& command) {
  std::vector<std::string> variables = command.environment;
  // Clang's driver puts what follows the ^ before its arguments, also when a makefile runs it.
  if (const std::string root = SystemRootFlag(); !root.empty() && !command.contained) {
    variables.push_back("CCC_OVERRIDE_OPTIONS=#^" + root);
  }
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const absl::string_view variable = *entry;
    const absl::string_view name = variable.substr(0, variable.find('=') + 1);
    const bool passed = !command.contained || name == "PATH=" || name == "LD_LIBRARY_PATH=";
    const auto overrides = [&](const std::string& own) { return absl::StartsWith(own, name); };
    if (!passed || std::ranges::any_of(command.environment, overrides)) continue;
    variables.emplace_back(variable);
    // A conda environment has make and genhtml there too, and need not be activated.
    if (name == "PATH=") absl::StrAppend(&variables.back(), ":", ClangFolder().string());
  }
  return variables;
}

unsigned Containment(const Command& command) {
  if (!command.contained) return 0;
  return SC_CONTAIN_SYSTEM | (command.guards_signals ? 0 : SC_CONTAIN_SIGNALS);
}

std::optional<sc_launch_report> ReadReport(int lifeline) {
  sc_launch_report report{};
  const ssize_t count = TEMP_FAILURE_RETRY(recv(lifeline, &report, sizeof report, MSG_WAITALL));
  if (count != sizeof report) return std::nullopt;
  return report;
}

// Gives the child `source` as `target`. It is first copied to a number above all targets, so that
// setting up another target cannot overwrite it.
Descriptor Hand(posix_spawn_file_actions_t* actions, int source, int target) {
  if (source < 0) {
    posix_spawn_file_actions_addopen(actions, target, "/dev/null", O_RDWR, 0);
    return {};
  }
  Descriptor high(fcntl(source, F_DUPFD_CLOEXEC, SC_LAUNCH_LIFELINE + 1));
  posix_spawn_file_actions_adddup2(actions, high.get(), target);
  return high;
}

absl::StatusOr<pid_t> SpawnLauncher(const Command& command, int lifeline) {
  std::vector<std::string> words = {PrivateDirectory() / "seacoral-launch",
                                    absl::StrCat(command.memory_mb),
                                    absl::StrCat(Containment(command)), command.directory};
  words.insert(words.end(), command.arguments.begin(), command.arguments.end());
  std::vector<std::string> variables = Environment(command);

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  const absl::Cleanup release = [&] {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  };
  const std::array handed = {Hand(&actions, -1, STDIN_FILENO),
                             Hand(&actions, command.output, STDOUT_FILENO),
                             Hand(&actions, command.output, STDERR_FILENO),
                             Hand(&actions, command.channel, SC_LAUNCH_CHANNEL),
                             Hand(&actions, lifeline, SC_LAUNCH_LIFELINE)};
  posix_spawn_file_actions_addclosefrom_np(&actions, SC_LAUNCH_LIFELINE + 1);

  // A group of its own keeps the terminal's Ctrl-C from it: the host decides what that stops.
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  pid_t launcher = -1;
  const int error = posix_spawn(&launcher, words[0].c_str(), &actions, &attributes,
                                Pointers(words).data(), Pointers(variables).data());
  if (error == 0) return launcher;
  errno = error;
  return SystemError("start " + words[0]);
}

}  // namespace

std::string Exit::Describe() const {
  if (out_of_tasks) {
    return absl::StrCat("was stopped for starting more than ", SC_LAUNCH_MOST_TASKS,
                        " processes and threads");
  }
  if (out_of_memory) return "was stopped for using too much memory";
  if (signal == 0) return absl::StrCat("exited with status ", status);
  const char* name = sigabbrev_np(signal);
  return name != nullptr ? absl::StrCat("was killed by SIG", name)
                         : absl::StrCat("was killed by signal ", signal);
}

absl::StatusOr<Process> Process::Start(const Command& command) {
  if (command.arguments.empty()) return absl::InvalidArgumentError("a command needs a program");
  SC_ASSIGN_OR_RETURN(auto lifeline, SocketPair());
  SC_ASSIGN_OR_RETURN(const pid_t launcher, SpawnLauncher(command, lifeline.second.get()));
  lifeline.second = Descriptor();
  Process process(launcher, std::move(lifeline.first));
  const std::optional<sc_launch_report> started = ReadReport(process.descriptor());
  if (started.has_value() && started->start_error == 0) return process;
  errno = started.has_value() ? started->start_error : ECHILD;
  return SystemError("start " + command.arguments[0]);
}

Process::Process(Process&& other) noexcept
    : launcher_(std::exchange(other.launcher_, -1)),
      lifeline_(std::move(other.lifeline_)),
      exit_(other.exit_) {}

Process& Process::operator=(Process&& other) noexcept {
  std::swap(launcher_, other.launcher_);
  std::swap(lifeline_, other.lifeline_);
  std::swap(exit_, other.exit_);
  return *this;
}

Process::~Process() {
  if (launcher_ > 0) Kill();
}

std::optional<Exit> Process::Wait(absl::Duration patience) {
  if (exit_.has_value() || !WaitReadable({descriptor()}, patience).has_value()) return exit_;
  exit_ = Exit{.signal = SIGKILL};
  if (const std::optional<sc_launch_report> report = ReadReport(descriptor())) {
    const int status = report->wait_status;
    exit_ = Exit{.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                 .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                 .out_of_memory = report->out_of_memory != 0,
                 .out_of_tasks = report->out_of_tasks != 0};
  }
  TEMP_FAILURE_RETRY(waitpid(launcher_, nullptr, 0));
  launcher_ = -1;
  return exit_;
}

Exit Process::Kill() {
  shutdown(descriptor(), SHUT_WR);
  return Wait(absl::InfiniteDuration()).value_or(Exit{.signal = SIGKILL});
}

void Process::SetPaused(bool paused) {
  const char order = paused ? SC_LAUNCH_PAUSE : SC_LAUNCH_RESUME;
  send(descriptor(), &order, 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

absl::StatusOr<Completed> RunToEnd(Command command, absl::Duration patience, int stop) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return SystemError("make a pipe");
  const Descriptor output(ends[0]);
  command.output = ends[1];
  absl::StatusOr<Process> process = Process::Start(command);
  close(ends[1]);
  SC_RETURN_IF_ERROR(process.status());

  const absl::Time deadline = absl::Now() + patience;
  Completed completed;
  std::array<char, 16384> buffer;
  for (int source = output.get();;) {
    const std::optional<size_t> ready =
        WaitReadable({stop, source, process->descriptor()}, deadline - absl::Now());
    if (ready == 0) return absl::CancelledError("stopped while " + command.arguments[0] + " ran");
    if (ready == 2) break;
    if (!ready.has_value() || absl::Now() > deadline) {
      return absl::DeadlineExceededError(absl::StrCat(command.arguments[0], " gave no answer in ",
                                                      absl::FormatDuration(patience)));
    }
    const ssize_t count = TEMP_FAILURE_RETRY(read(source, buffer.data(), buffer.size()));
    if (count <= 0) source = -1;
    if (count > 0 && completed.output.size() < kMaxOutput) {
      completed.output.append(buffer.data(), count);
    }
  }
  completed.exit = process->Kill();
  return completed;
}

absl::StatusOr<std::pair<Descriptor, Descriptor>> SocketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return SystemError("make a socket pair");
  }
  return std::pair(Descriptor(ends[0]), Descriptor(ends[1]));
}

std::optional<size_t> WaitReadable(const std::vector<int>& descriptors, absl::Duration patience) {
  std::vector<pollfd> events;
  events.reserve(descriptors.size());
  for (const int descriptor : descriptors) events.push_back({descriptor, POLLIN, 0});
  const absl::Time deadline = absl::Now() + patience;
  while (true) {
    const timespec left =
        absl::ToTimespec(std::clamp(deadline - absl::Now(), absl::ZeroDuration(), absl::Hours(1)));
    const int count = ppoll(events.data(), events.size(), &left, nullptr);
    for (size_t i = 0; count > 0 && i < events.size(); ++i) {
      if (events[i].revents != 0) return i;
    }
    if (absl::Now() >= deadline) return std::nullopt;
  }
}

}  // namespace seacoral
