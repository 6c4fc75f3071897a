#include "lib/api/worker/line_program.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

// For its last words. The host waits twice as long for the worker after a cancel.
constexpr absl::Duration kGrace = absl::Milliseconds(200);

}  // namespace

absl::StatusOr<LineProgram> LineProgram::Start(const std::filesystem::path& file) {
  SC_ASSIGN_OR_RETURN(auto ends, SocketPair());
  const char* given = std::getenv("PYTHONPATH");
  Command command = {
      .arguments = {"/bin/sh", "-c", R"(exec "$@" <&3 >&3 3>&-)", "sh", file},
      .environment = {absl::StrCat("PYTHONPATH=", (PrivateDirectory() / "python").string(),
                                   given != nullptr ? ":" : "", given != nullptr ? given : ""),
                      "PYTHONDONTWRITEBYTECODE=1"},
      .channel = ends.second.get(),
      .output = STDERR_FILENO};
  if (access(file.c_str(), X_OK) != 0) {
    if (file.extension() != ".py")
      return absl::PermissionDeniedError("it is not executable; run `chmod +x' on it");
    command.arguments.insert(command.arguments.end() - 1, "python3");
  }
  SC_ASSIGN_OR_RETURN(Process process, Process::Start(command));
  return LineProgram(std::move(process), std::move(ends.first));
}

void LineProgram::Send(const std::string& line) {
  if (deadline_ == absl::InfiniteFuture()) absl::StrAppend(&unsent_, line, "\n");
}

std::optional<std::string> LineProgram::NextLine(int stop) {
  while (absl::Now() < deadline_) {
    if (const size_t end = unread_.find('\n'); end != std::string::npos) {
      std::string line = unread_.substr(0, end);
      unread_.erase(0, end + 1);
      return line;
    }
    if (Exchange(stop)) continue;
    if (unread_.empty()) break;
    return std::exchange(unread_, "");
  }
  return std::nullopt;
}

// False once the program's output has ended.
bool LineProgram::Exchange(int stop) {
  const bool is_stopping = deadline_ != absl::InfiniteFuture();
  std::array<pollfd, 2> events = {
      {{socket_.get(), static_cast<short>(POLLIN | (unsent_.empty() ? 0 : POLLOUT)), 0},
       {is_stopping ? -1 : stop, POLLIN, 0}}};
  poll(events.data(), events.size(), is_stopping ? absl::ToInt64Milliseconds(kGrace / 4) : -1);
  if (events[1].revents != 0) {
    deadline_ = absl::Now() + kGrace;
    unsent_.clear();
    shutdown(socket_.get(), SHUT_WR);
  }
  if (!unsent_.empty()) {
    const ssize_t sent =
        send(socket_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    unsent_.erase(0, sent >= 0 ? sent : errno == EAGAIN ? 0 : unsent_.size());
  }
  std::array<char, 4096> buffer{};
  const ssize_t count = recv(socket_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (count > 0) unread_.append(buffer.data(), count);
  return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

}  // namespace seacoral
