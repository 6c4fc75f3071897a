#include "lib/engine/worker/worker.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

constexpr size_t kBacklog = 256;
constexpr size_t kBacklogWhileStopping = 4096;
constexpr size_t kOutputKept = 2000;
constexpr uint64_t kMaxChatterMb = 16;
constexpr uint64_t kLogLineOverhead = 64;
constexpr uint32_t kDescribeMemoryMb = 1024;

using Buffer = std::array<char, 65536>;

// Empty if nothing is waiting; nothing at the end of the stream.
std::optional<absl::string_view> Receive(const Descriptor& socket, Buffer& buffer) {
  const ssize_t count = recv(socket.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (count > 0) return absl::string_view(buffer.data(), count);
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return absl::string_view();
  return std::nullopt;
}

}  // namespace

Worker::Worker(Process process, Descriptor channel, Descriptor output)
    : process_(std::move(process)),
      channel_(std::move(channel)),
      output_(std::move(output)),
      started_(absl::Now()) {}

absl::StatusOr<std::unique_ptr<Worker>> Worker::Start(Command command) {
  SC_ASSIGN_OR_RETURN(auto channel, SocketPair());
  SC_ASSIGN_OR_RETURN(auto output, SocketPair());
  command.arguments.insert(command.arguments.begin(), PrivateDirectory() / "seacoral-worker");
  command.channel = channel.second.get();
  command.output = output.second.get();
  SC_ASSIGN_OR_RETURN(Process process, Process::Start(command));
  return std::unique_ptr<Worker>(
      new Worker(std::move(process), std::move(channel.first), std::move(output.first)));
}

absl::StatusOr<std::unique_ptr<Worker>> Worker::Describe(const std::filesystem::path& plugin) {
  return Start({.arguments = {plugin}, .memory_mb = kDescribeMemoryMb});
}

absl::StatusOr<std::unique_ptr<Worker>> Worker::Run(const std::filesystem::path& plugin,
                                                    const wire::ToWorker& first,
                                                    uint32_t memory_mb) {
  // The job goes in a file, because it can be larger than a socket holds and the host must not wait
  // for the worker to read it.
  const std::string& scratch = first.job().scratch();
  const std::string job_file = scratch + ".job";
  SC_RETURN_IF_ERROR(ResetDirectory(scratch));
  SC_RETURN_IF_ERROR(WriteFile(job_file, first.SerializeAsString()));
  return Start({.arguments = {plugin, job_file}, .directory = scratch, .memory_mb = memory_mb});
}

void Worker::Exchange(const std::vector<Worker*>& workers, absl::Duration patience, int wake) {
  std::vector<pollfd> events = {{wake, POLLIN, 0}};
  for (const Worker* worker : workers) {
    if (!worker->running_) continue;
    if (worker->WantsMessages()) events.push_back({worker->channel_.get(), POLLIN, 0});
    if (!worker->outbox_.empty()) events.push_back({worker->channel_.get(), POLLOUT, 0});
    events.push_back({worker->output_.get(), POLLIN, 0});
  }
  const timespec limit = absl::ToTimespec(std::max(patience, absl::ZeroDuration()));
  if (ppoll(events.data(), events.size(), &limit, nullptr) <= 0) return;
  for (Worker* worker : workers) {
    worker->Flush();
    worker->ReadOutput();
    worker->ReadMessages();
    if (worker->chatter_ > kMaxChatterMb << 20) {
      worker->End(absl::StrCat("was stopped for writing over ", kMaxChatterMb, " MB of messages"));
    }
  }
}

void Worker::WaitForEnd(const std::vector<Worker*>& workers, absl::Duration patience) {
  const absl::Time deadline = absl::Now() + patience;
  while (std::ranges::any_of(workers, &Worker::running) && absl::Now() < deadline) {
    Exchange(workers, deadline - absl::Now());
  }
}

void Worker::Stop(const std::vector<Worker*>& workers, absl::Duration patience) {
  wire::ToWorker request;
  request.set_stop(true);
  for (Worker* worker : workers) {
    worker->stopping_ = true;
    worker->SetPaused(false);
    worker->Send(request);
  }
  WaitForEnd(workers, patience);
  for (Worker* worker : workers) {
    worker->End(absl::StrCat("hung: it was killed ", absl::FormatDuration(patience),
                             " after it was asked to stop"));
  }
}

void Worker::SetPaused(bool paused) {
  if (running_ && std::exchange(paused_, paused) != paused) process_.SetPaused(paused);
}

void Worker::Send(const wire::ToWorker& message) {
  if (!running_) return;
  outbox_ += Frame(message);
  Flush();
}

wire::FromWorker Worker::Take() {
  if (inbox_.empty()) return {};
  wire::FromWorker message = std::move(inbox_.front());
  inbox_.pop_front();
  return message;
}

absl::Duration Worker::age() const { return (running_ ? absl::Now() : ended_) - started_; }

// A stopping worker is always read, or it could block on a full socket and be killed as hung.
bool Worker::WantsMessages() const { return running_ && (stopping_ || inbox_.size() < kBacklog); }

void Worker::Flush() {
  if (outbox_.empty()) return;
  const ssize_t sent =
      send(channel_.get(), outbox_.data(), outbox_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent >= 0) {
    outbox_.erase(0, sent);
  } else if (errno != EAGAIN && errno != EINTR) {
    outbox_.clear();
  }
}

void Worker::ReadMessages() {
  if (!WantsMessages()) return;
  Buffer buffer;
  const std::optional<absl::string_view> bytes = Receive(channel_, buffer);
  if (!bytes.has_value()) {
    EndAfterSilence();
    return;
  }
  reader_.Feed(*bytes);
  while (running_) {
    wire::FromWorker message;
    const absl::StatusOr<bool> whole = reader_.Next(message);
    if (!whole.ok())
      End(absl::StrCat("was stopped for sending the host ", whole.status().message()));
    if (!whole.value_or(false)) return;
    Accept(std::move(message));
  }
}

void Worker::Accept(wire::FromWorker message) {
  if (message.has_ending()) {
    const std::string& failure = message.ending().failure();
    exhausted_ = message.ending().exhausted();
    if (message.ending().has_crashed()) return EndInCrash("crashed: " + failure);
    failure.empty() ? End("", AnalyzerRun::Ending::kFinished)
                    : End("failed: " + failure, AnalyzerRun::Ending::kFailed);
    return;
  }
  if (message.has_log()) chatter_ += message.log().text().size() + kLogLineOverhead;
  if (message.has_candidate() && inbox_.size() >= kBacklogWhileStopping) return;
  inbox_.push_back(std::move(message));
}

bool Worker::ReadOutput() {
  if (!output_.valid()) return false;
  Buffer buffer;
  const std::optional<absl::string_view> bytes = Receive(output_, buffer);
  if (!bytes.has_value()) output_ = Descriptor();
  if (!bytes.has_value() || bytes->empty()) return false;
  chatter_ += bytes->size();
  absl::StrAppend(&last_output_, *bytes);
  if (last_output_.size() > kOutputKept) last_output_.erase(0, last_output_.size() - kOutputKept);
  return true;
}

// The channel closed before the worker sent its ending.
void Worker::EndAfterSilence() {
  const std::optional<Exit> exit = process_.Wait(absl::Seconds(1));
  if (!exit.has_value()) {
    End("was stopped for closing its channel to the host");
    return;
  }
  EndInCrash(exit->out_of_memory ? exit->Describe() : "crashed: it " + exit->Describe());
  if (exit->out_of_memory) ending_ = AnalyzerRun::Ending::kKilled;
}

void Worker::EndInCrash(std::string failure) {
  End(std::move(failure), AnalyzerRun::Ending::kCrashed);
  const absl::string_view output = absl::StripAsciiWhitespace(last_output_);
  if (!output.empty()) absl::StrAppend(&failure_, "; its last output was:\n", output);
}

void Worker::End(std::string failure, AnalyzerRun::Ending ending) {
  if (!running_) return;
  ending_ = ending;
  process_.Kill();
  while (ReadOutput()) {
  }
  running_ = false;
  ended_ = absl::Now();
  failure_ = std::move(failure);
  outbox_.clear();
}

}  // namespace seacoral
