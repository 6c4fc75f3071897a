#ifndef SEACORAL_LIB_ENGINE_WORKER_FRAMES_H_
#define SEACORAL_LIB_ENGINE_WORKER_FRAMES_H_

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message_lite.h"

namespace seacoral {

// The worker's end of its socket to the host.
constexpr int kWorkerChannel = 3;

// A message as it crosses the socket: a mark, a length, and its bytes.
std::string Frame(const google::protobuf::MessageLite& message);

// Cuts a stream back into messages.
class FrameReader {
 public:
  void Feed(absl::string_view bytes);

  // False if the next message is not whole yet. An error if the stream holds anything else.
  absl::StatusOr<bool> Next(google::protobuf::MessageLite& message);

 private:
  std::string buffer_;
  size_t taken_ = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_WORKER_FRAMES_H_
