#ifndef SEACORAL_LIB_C_REPLAY_SERVER_H_
#define SEACORAL_LIB_C_REPLAY_SERVER_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "lib/c/runtime/replay_protocol.h"
#include "lib/support/process.h"

namespace seacoral {

// The host's end of one replay executable, which it starts when needed and again if it breaks.
class ReplayServer {
 public:
  struct Request {
    std::string flat;
    std::string treatments;  // An sc_treatment for each of the first objects.
    int64_t steps = 0;
    double seconds = 0;
    bool fresh = false;  // In a fork that has run nothing else, and an empty folder.
    uint32_t variant = 0;
    uint32_t mutant = 0;
    std::string sifted;   // As sc_request::sifts has it, or empty.
    std::string watched;  // A function at whose calls the run pauses too.
  };

  struct Reply {
    sc_reply head = {};
    std::string hits;  // By label.
    std::vector<uint64_t> objects;
    std::vector<uint64_t> globals;  // And then the InputFunctions.
    std::string calls;
    std::vector<sc_access> accesses;
  };

  struct Memory {
    sc_peek head = {};
    std::string bytes;  // As many as could be read.
  };

  // Called while the run is paused before and after the call, which is when Peek works.
  using OnPause = std::function<void(const Reply&)>;

  ReplayServer(Command command, uint32_t labels, uint32_t globals)
      : command_(std::move(command)), labels_(labels), globals_(globals) {}

  // Fails with kAborted if the code under test broke the server, which is no fault of the
  // replayer's.
  absl::StatusOr<Reply> Run(const Request& request, const OnPause& on_pause = nullptr);

  Memory Peek(uint64_t address, uint64_t size) { return Peek({{address, size}}).front(); }
  // For each address and size. On a busy machine, every wait for an answer costs a time slice.
  std::vector<Memory> Peek(const std::vector<std::pair<uint64_t, uint64_t>>& places);

  // Whether the last run failed because someone else ended its process.
  bool was_killed() const { return last_exit_.was_killed(); }

 private:
  absl::Status Start();
  absl::Status Abandon();
  bool Send(const void* data, size_t size);
  bool Receive(void* data, size_t size);
  bool ReceiveReply(Reply* reply);

  const Command command_;
  const uint32_t labels_;
  const uint32_t globals_;
  std::optional<Process> process_;
  Descriptor channel_;
  std::vector<char> inbox_ = std::vector<char>(1 << 16);
  std::string_view unread_;  // Of the inbox.
  absl::Duration patience_;
  bool used_ = false;      // The present fork has run something.
  bool answered_ = false;  // The executable has ever answered.
  Exit last_exit_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_REPLAY_SERVER_H_
