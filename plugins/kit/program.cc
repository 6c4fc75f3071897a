#include "seacoral/kit/program.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"

namespace seacoral::plugin {
namespace {

namespace fs = std::filesystem;

constexpr size_t kTailBytes = 8192;
constexpr size_t kLongestQuote = 200;
constexpr int kPollMs = 50;
constexpr absl::Duration kVersionPatience = absl::Seconds(4);

// A pipe that a child prints into.
class Output {
 public:
  Output() {
    if (pipe2(ends_.data(), O_CLOEXEC) == 0) fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() {
    for (const int end : ends_) close(end);
  }

  int read_end() const { return ends_[0]; }
  int write_end() const { return ends_[1]; }
  const std::string& tail() const { return tail_; }

  // Takes one piece, if there is one.
  bool Read(const std::function<void(absl::string_view)>& listener) {
    std::array<char, 1 << 16> buffer;  // NOLINT(*-member-init): read fills it.
    const ssize_t size = read(ends_[0], buffer.data(), buffer.size());
    if (size <= 0) return false;
    const absl::string_view piece(buffer.data(), size);
    if (listener) listener(piece);
    absl::StrAppend(&tail_, piece);
    if (tail_.size() > kTailBytes) tail_.erase(0, tail_.size() - kTailBytes);
    return true;
  }

 private:
  std::array<int, 2> ends_ = {-1, -1};
  std::string tail_;
};

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The last line that is not blank, made fit for a terminal.
std::string LastLine(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  std::string line(text.substr(text.rfind('\n') + 1).substr(0, kLongestQuote));
  std::ranges::replace_if(line, [](char c) { return !absl::ascii_isprint(c); }, '?');
  return line;
}

absl::StatusOr<Finished> AskVersion(const fs::path& path, const std::vector<std::string>& flags) {
  std::vector<std::string> words = {path};
  words.insert(words.end(), flags.begin(), flags.end());
  Output output;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const absl::Cleanup destroy = [&] { posix_spawn_file_actions_destroy(&actions); };
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.write_end(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.write_end(), STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, path.c_str(), &actions, nullptr,
                                const_cast<char* const*>(internal::Strings(words).data()), environ);
  if (error != 0) {
    return absl::UnavailableError(
        absl::StrCat(path.string(), " does not start: ", std::strerror(error)));
  }
  int status = 0;
  const absl::Time deadline = absl::Now() + kVersionPatience;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (absl::Now() >= deadline) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      return Finished{.tail = output.tail()};
    }
    if (!output.Read({})) absl::SleepFor(absl::Milliseconds(1));
  }
  output.Read({});
  return Finished{.exit = sc_exit{.status = WEXITSTATUS(status),
                                  .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0},
                  .tail = output.tail()};
}

// The digits and dots that follow `prefix`, if they look like a version.
std::string VersionIn(absl::string_view banner, absl::string_view prefix) {
  const size_t at = banner.find(prefix);
  if (at == absl::string_view::npos) return "";
  banner = absl::StripLeadingAsciiWhitespace(banner.substr(at + prefix.size()));
  banner = banner.substr(0, banner.find_first_not_of("0123456789."));
  const size_t dot = banner.find('.');
  return dot != absl::string_view::npos && dot > 0 ? std::string(banner) : "";
}

}  // namespace

std::optional<fs::path> Locate(const std::string& name) {
  std::vector<std::string> folders = absl::StrSplit(Variable("PATH"), ':', absl::SkipEmpty());
  const std::string data = Variable("XDG_DATA_HOME");
  folders.push_back((data.empty() ? Variable("HOME") + "/.local/share" : data) + "/seacoral/bin");
  for (const std::string& folder : folders) {
    std::error_code error;
    const fs::path path = fs::absolute(fs::path(folder) / name, error);
    if (fs::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

absl::StatusOr<Program> FindProgram(const Wanted& wanted) {
  const auto unavailable = [&](absl::string_view why) {
    return absl::UnavailableError(absl::StrCat(why, "; ", wanted.how_to_get));
  };
  const std::optional<fs::path> path = Locate(wanted.name);
  if (!path.has_value()) return unavailable(wanted.name + " is not on the PATH");
  const absl::StatusOr<Finished> asked = AskVersion(*path, wanted.version_flags);
  if (!asked.ok()) return unavailable(asked.status().message());
  const bool has_exited = asked->exit.has_value() && asked->exit->signal == 0;
  if (!(wanted.ignores_status ? has_exited : asked->succeeded()))
    return unavailable(Failure(path->string(), *asked).message());
  const std::string version = VersionIn(asked->tail, wanted.version_prefix);
  if (version.empty()) {
    return unavailable(
        absl::StrCat(path->string(), " gave no version, but `", LastLine(asked->tail), "'"));
  }
  if (std::strtol(version.c_str(), nullptr, 10) < wanted.least_major) {
    return unavailable(absl::StrCat(path->string(), " is version ", version, ", and ",
                                    wanted.least_major, " or later is needed"));
  }
  return Program{*path, version, asked->tail};
}

absl::StatusOr<Finished> RunProgram(const Host& host, Command command, const Watcher& watcher) {
  Output output;
  command.output = output.write_end();
  absl::StatusOr<Child> child = host.Start(command);
  if (!child.ok()) return child.status();
  const absl::Time deadline = absl::Now() + watcher.limit;
  Finished finished;
  for (absl::Time asked = absl::Now(); !host.ShouldStop() && absl::Now() < deadline;) {
    std::array<pollfd, 3> watched = {{{output.read_end(), POLLIN, 0},
                                      {child->descriptor(), POLLIN, 0},
                                      {host.stop_descriptor(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), kPollMs);
    // Only once it has ended does an empty pipe mean that all has been read.
    finished.exit = child->Wait(absl::ZeroDuration());
    if (!output.Read(watcher.on_output) && finished.exit.has_value()) break;
    if (absl::Now() - asked < absl::Milliseconds(kPollMs) || finished.exit.has_value()) continue;
    asked = absl::Now();
    if (watcher.keep_going && !watcher.keep_going()) break;
  }
  // Output that was left unread may have qualified what was read.
  if (output.Read(watcher.on_output)) finished.exit.reset();
  finished.tail = output.tail();
  return finished;
}

absl::Status Failure(absl::string_view name, const Finished& finished, absl::string_view detail) {
  std::string how = "did not end in time";
  if (const std::optional<sc_exit>& exit = finished.exit) {
    how = absl::StrCat("ended with status ", exit->status);
    if (finished.succeeded()) how = "printed what cannot be understood";
    if (exit->signal != 0) how = absl::StrCat("crashed (", strsignal(exit->signal), ")");
    if (exit->out_of_memory) how = "ran out of memory";
  }
  const std::string said = LastLine(detail.empty() ? finished.tail : detail);
  return absl::UnknownError(absl::StrCat(name, " ", how, said.empty() ? "" : ": ", said));
}

}  // namespace seacoral::plugin
