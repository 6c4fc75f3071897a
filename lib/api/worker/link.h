#ifndef SEACORAL_LIB_API_WORKER_LINK_H_
#define SEACORAL_LIB_API_WORKER_LINK_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "lib/engine/worker/wire.pb.h"
#include "lib/support/files.h"

namespace seacoral {

// Sends one whole message, waiting while the host is behind. Thread-safe.
void SendToHost(const wire::FromWorker& message);

// What the host has told this worker so far. A thread of its own keeps it up to date, so the host
// is heard whatever the plugin is doing. Thread-safe; it must last as long as the process.
class News {
 public:
  News(uint32_t label_count, const wire::ToWorker& first);

  int descriptor() const { return news_.get(); }
  int stop_descriptor() const { return stop_.get(); }
  bool Wait(absl::Duration patience);

  bool should_stop() const { return should_stop_; }
  bool has_company() const { return has_company_; }
  bool IsOpen(uint32_t label) const;
  std::optional<std::string> NextSeed();
  std::optional<wire::ToWorker::Finding> NextFinding();

 private:
  void Listen();
  void Apply(const wire::ToWorker& message);

  Descriptor news_;
  Descriptor stop_;
  std::atomic<bool> should_stop_ = false;
  std::atomic<bool> has_company_ = true;
  std::vector<std::atomic<bool>> decided_;  // By label.
  std::mutex mutex_;                        // Guards the queues.
  std::deque<std::string> seeds_;
  std::deque<wire::ToWorker::Finding> findings_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_WORKER_LINK_H_
