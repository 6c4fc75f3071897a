#include "lib/c/replay/server.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "lib/support/status.h"

namespace seacoral {
namespace {

// The server keeps a run's time itself. This is for code that disables its timers.
constexpr double kPatienceFactor = 4;
constexpr absl::Duration kStartPatience = absl::Seconds(5);
// Their requests must fit the socket's buffer, since no answer is read until all are sent.
constexpr size_t kPeeksAtOnce = 256;

// The folder itself stays, since the server is confined to it.
void RemoveContents(const std::filesystem::path& folder) {
  std::error_code error;
  for (const auto& entry : ListFolder(folder)) std::filesystem::remove_all(entry, error);
}

}  // namespace

absl::Status ReplayServer::Start() {
  SC_ASSIGN_OR_RETURN(auto ends, SocketPair());
  SC_RETURN_IF_ERROR(MakeDirectories(command_.directory));
  Command command = command_;
  command.channel = ends.second.get();
  SC_ASSIGN_OR_RETURN(process_, Process::Start(command));
  channel_ = std::move(ends.first);
  unread_ = {};
  used_ = false;
  return absl::OkStatus();
}

absl::Status ReplayServer::Abandon() {
  const std::optional<Exit> exit =
      process_ ? process_->Wait(absl::Milliseconds(100)) : std::nullopt;
  process_.reset();
  channel_ = Descriptor();
  if (!exit.has_value()) return absl::AbortedError("the run gave no answer");
  last_exit_ = *exit;
  if (answered_ || exit->out_of_memory || exit->out_of_tasks)
    return absl::AbortedError("the run " + exit->Describe());
  // Run it once more to hear why: a missing shared library, say, or a constructor that crashes.
  const absl::StatusOr<Completed> again = RunToEnd(command_, kStartPatience);
  return absl::FailedPreconditionError("the code under test cannot start: it " + exit->Describe() +
                                       (again.ok() ? "\n" + again->output : ""));
}

bool ReplayServer::Send(const void* data, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = TEMP_FAILURE_RETRY(
        send(channel_.get(), static_cast<const char*>(data) + done, size - done, MSG_NOSIGNAL));
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

bool ReplayServer::Receive(void* data, size_t size) {
  for (size_t done = 0; done < size;) {
    if (unread_.empty()) {
      if (!channel_.valid() || !WaitReadable({channel_.get()}, patience_).has_value()) return false;
      const ssize_t count =
          TEMP_FAILURE_RETRY(recv(channel_.get(), inbox_.data(), inbox_.size(), MSG_DONTWAIT));
      if (count <= 0) return false;
      unread_ = {inbox_.data(), static_cast<size_t>(count)};
    }
    const size_t taken = unread_.copy(static_cast<char*>(data) + done, size - done);
    unread_.remove_prefix(taken);
    done += taken;
  }
  return true;
}

bool ReplayServer::ReceiveReply(Reply* reply) {
  sc_reply& head = reply->head;
  if (!Receive(&head, sizeof head) || head.magic != SC_REPLY_MAGIC) return false;
  if (head.kind == SC_REPLY_DIED) return true;
  if (head.object_count > SC_MAX_OBJECTS || head.outcome.frame_count > SC_MAX_FRAMES) return false;
  if (head.calls_size > SC_MAX_CALLS_SIZE || head.access_count > SC_MAX_ACCESSES) return false;
  reply->calls.resize(head.calls_size);
  reply->accesses.resize(head.access_count);
  head.outcome.kind[sizeof head.outcome.kind - 1] = '\0';
  reply->hits.resize(labels_ + 1);
  reply->objects.resize(head.object_count);
  reply->globals.resize(globals_);
  return Receive(reply->hits.data(), reply->hits.size()) &&
         Receive(reply->objects.data(), reply->objects.size() * sizeof(uint64_t)) &&
         Receive(reply->globals.data(), reply->globals.size() * sizeof(uint64_t)) &&
         Receive(reply->calls.data(), reply->calls.size()) &&
         Receive(reply->accesses.data(), reply->accesses.size() * sizeof(sc_access));
}

absl::StatusOr<ReplayServer::Reply> ReplayServer::Run(const Request& request,
                                                      const OnPause& on_pause) {
  last_exit_ = {};
  if (request.fresh) RemoveContents(command_.directory);
  if (!process_.has_value()) SC_RETURN_IF_ERROR(Start());
  patience_ = kStartPatience + absl::Seconds(kPatienceFactor * request.seconds);
  const auto bytes_of = [](const sc_request& head) {
    return std::string(reinterpret_cast<const char*>(&head), sizeof head);
  };
  std::string message = request.fresh && used_ ? bytes_of({.kind = SC_REQUEST_RESTART}) : "";
  sc_request run = {.kind = SC_REQUEST_RUN,
                    .pause = on_pause != nullptr ? 1U : 0U,
                    .size = request.flat.size(),
                    .object_count = request.treatments.size(),
                    .steps = request.steps,
                    .seconds = request.seconds,
                    .variant = request.variant,
                    .mutant = request.mutant,
                    .sifts = request.sifted.empty() ? 0U : 1U};
  request.watched.copy(std::data(run.watched), SC_MAX_WATCHED - 1);
  message += bytes_of(run) + request.flat + request.treatments + request.sifted;
  while (true) {
    Reply reply;
    if (!Send(message.data(), message.size()) || !ReceiveReply(&reply)) return Abandon();
    answered_ = true;
    used_ = reply.head.kind != SC_REPLY_DIED && reply.head.outcome.tainted == 0;
    if (reply.head.kind == SC_REPLY_ENDED) return reply;
    if (reply.head.kind == SC_REPLY_DIED) {
      const int status = reply.head.wait_status;
      last_exit_ = {.status = WEXITSTATUS(status),
                    .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0};
      return absl::AbortedError("the run " + last_exit_.Describe());
    }
    if (on_pause != nullptr) on_pause(reply);
    message = bytes_of({.kind = SC_REQUEST_RESUME});
  }
}

std::vector<ReplayServer::Memory> ReplayServer::Peek(
    const std::vector<std::pair<uint64_t, uint64_t>>& places) {
  std::vector<Memory> found(places.size());
  const auto receive = [&](size_t i) {
    Memory& memory = found[i];
    if (!Receive(&memory.head, sizeof memory.head) || memory.head.size > places[i].second)
      return false;
    memory.bytes.resize(memory.head.size);
    return Receive(memory.bytes.data(), memory.bytes.size());
  };
  for (size_t first = 0; first < places.size(); first += kPeeksAtOnce) {
    std::vector<sc_request> requests;
    for (size_t i = first; i < std::min(first + kPeeksAtOnce, places.size()); ++i)
      requests.push_back(
          {.kind = SC_REQUEST_PEEK, .size = places[i].second, .address = places[i].first});
    requests.back().pause = 1;
    bool is_whole = Send(requests.data(), requests.size() * sizeof(sc_request));
    for (size_t i = 0; is_whole && i < requests.size(); ++i) is_whole = receive(first + i);
    if (is_whole) continue;
    channel_ = Descriptor();  // Run then fails, and starts anew.
    return std::vector<Memory>(places.size());
  }
  return found;
}

}  // namespace seacoral
