#include "lib/api/worker/link.h"

#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <thread>
#include <utility>

#include "lib/engine/worker/frames.h"
#include "lib/support/process.h"

namespace seacoral {
namespace {

template <typename T>
std::optional<T> TakeFirst(std::deque<T>& queue) {
  if (queue.empty()) return std::nullopt;
  T first = std::move(queue.front());
  queue.pop_front();
  return first;
}

}  // namespace

void SendToHost(const wire::FromWorker& message) {
  static std::mutex mutex;
  const std::string frame = Frame(message);
  const std::scoped_lock lock(mutex);
  for (size_t done = 0; done < frame.size();) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(send(kWorkerChannel, &frame[done], frame.size() - done, MSG_NOSIGNAL));
    if (sent < 0) _exit(1);  // The host has gone.
    done += sent;
  }
}

News::News(uint32_t label_count, const wire::ToWorker& first)
    : news_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      stop_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      decided_(label_count + 1) {
  Apply(first);
  std::thread(&News::Listen, this).detach();
}

bool News::Wait(absl::Duration patience) {
  if (!WaitReadable({descriptor(), stop_descriptor()}, patience).has_value()) return false;
  eventfd_t count = 0;
  eventfd_read(descriptor(), &count);
  if (should_stop_) eventfd_write(descriptor(), 1);  // Every waiting thread must see the stop.
  return true;
}

bool News::IsOpen(uint32_t label) const {
  return label > 0 && label < decided_.size() && !decided_[label];
}

std::optional<std::string> News::NextSeed() {
  const std::scoped_lock lock(mutex_);
  return TakeFirst(seeds_);
}

std::optional<wire::ToWorker::Finding> News::NextFinding() {
  const std::scoped_lock lock(mutex_);
  return TakeFirst(findings_);
}

void News::Listen() {
  FrameReader reader;
  std::array<char, 65536> buffer;
  wire::ToWorker message;
  while (true) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(kWorkerChannel, buffer.data(), buffer.size()));
    if (count <= 0) _exit(1);
    reader.Feed({buffer.data(), static_cast<size_t>(count)});
    while (reader.Next(message).value_or(false)) Apply(message);
  }
}

void News::Apply(const wire::ToWorker& message) {
  for (const uint32_t label : message.decided()) decided_.at(label) = true;
  for (const uint32_t label : message.reopened()) decided_.at(label) = false;
  {
    const std::scoped_lock lock(mutex_);
    seeds_.insert(seeds_.end(), message.seeds().begin(), message.seeds().end());
    findings_.insert(findings_.end(), message.findings().begin(), message.findings().end());
  }
  if (message.has_has_company()) has_company_ = message.has_company();
  if (message.stop()) {
    should_stop_ = true;
    eventfd_write(stop_descriptor(), 1);
  }
  eventfd_write(descriptor(), 1);
}

}  // namespace seacoral
