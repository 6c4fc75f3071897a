#ifndef SEACORAL_LIB_ENGINE_WORKER_WORKER_H_
#define SEACORAL_LIB_ENGINE_WORKER_WORKER_H_

#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "lib/engine/worker/frames.h"
#include "lib/engine/worker/wire.pb.h"
#include "lib/support/files.h"
#include "lib/support/process.h"
#include "seacoral/report.h"

namespace seacoral {

// The host's side of one seacoral-worker process. Whatever the plugin in it does, no call here
// waits longer than it says. Destroying it kills the process. Not thread-safe.
class Worker {
 public:
  // A worker that sends the plugin's description, and ends.
  static absl::StatusOr<std::unique_ptr<Worker>> Describe(const std::filesystem::path& plugin);

  // A worker that runs the job in `first`, in the job's scratch folder, which this creates.
  static absl::StatusOr<std::unique_ptr<Worker>> Run(const std::filesystem::path& plugin,
                                                     const wire::ToWorker& first,
                                                     uint32_t memory_mb);

  // Moves bytes both ways, after waiting up to `patience` for any to move or for `wake` to become
  // readable. A worker with many messages that nobody has taken is left to wait.
  static void Exchange(const std::vector<Worker*>& workers, absl::Duration patience, int wake = -1);

  // Exchanges messages until all have ended, or for `patience` at most.
  static void WaitForEnd(const std::vector<Worker*>& workers, absl::Duration patience);

  // Asks them to stop, and kills as hung those still running after `patience`.
  static void Stop(const std::vector<Worker*>& workers, absl::Duration patience);

  void Send(const wire::ToWorker& message);

  // The oldest message not taken yet, or an empty one. Messages outlast the process.
  wire::FromWorker Take();
  bool has_messages() const { return !inbox_.empty(); }

  // A paused worker counts as running. Stop lets it go on.
  void SetPaused(bool paused);
  bool running() const { return running_; }
  absl::Duration age() const;

  // Once it has ended. The failure is a phrase that can follow the analyzer's name, or empty.
  bool exhausted() const { return exhausted_; }
  const std::string& failure() const { return failure_; }
  AnalyzerRun::Ending ending() const { return ending_; }
  const std::string& last_output() const { return last_output_; }

 private:
  Worker(Process process, Descriptor channel, Descriptor output);
  static absl::StatusOr<std::unique_ptr<Worker>> Start(Command command);

  bool WantsMessages() const;
  void Flush();
  void ReadMessages();
  void Accept(wire::FromWorker message);
  bool ReadOutput();
  void EndAfterSilence();
  void EndInCrash(std::string failure);
  void End(std::string failure, AnalyzerRun::Ending ending = AnalyzerRun::Ending::kKilled);

  Process process_;
  Descriptor channel_;
  Descriptor output_;
  FrameReader reader_;
  std::string outbox_;
  std::deque<wire::FromWorker> inbox_;
  std::string last_output_;
  uint64_t chatter_ = 0;  // Bytes logged or printed.
  absl::Time started_;
  absl::Time ended_;
  bool running_ = true;
  bool stopping_ = false;
  bool paused_ = false;
  bool exhausted_ = false;
  std::string failure_;
  AnalyzerRun::Ending ending_ = AnalyzerRun::Ending::kFinished;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_WORKER_WORKER_H_
