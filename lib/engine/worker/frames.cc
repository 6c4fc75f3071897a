#include "lib/engine/worker/frames.h"

#include <cstdint>
#include <cstring>

namespace seacoral {
namespace {

// The mark tells stray bytes from the length of a message that is still on its way.
constexpr uint32_t kMark = 0x5eac07a1;
constexpr uint32_t kMaxMessage = 64 << 20;

struct Header {
  uint32_t mark = kMark;
  uint32_t size = 0;
};

}  // namespace

std::string Frame(const google::protobuf::MessageLite& message) {
  const Header header = {.size = static_cast<uint32_t>(message.ByteSizeLong())};
  return std::string(reinterpret_cast<const char*>(&header), sizeof header) +
         message.SerializeAsString();
}

void FrameReader::Feed(absl::string_view bytes) {
  buffer_.erase(0, taken_);
  taken_ = 0;
  buffer_.append(bytes.data(), bytes.size());
}

absl::StatusOr<bool> FrameReader::Next(google::protobuf::MessageLite& message) {
  Header header;
  const size_t waiting = buffer_.size() - taken_;
  if (waiting < sizeof header) return false;
  std::memcpy(&header, &buffer_[taken_], sizeof header);
  if (header.mark != kMark) return absl::DataLossError("stray bytes");
  if (header.size > kMaxMessage) return absl::DataLossError("a message of more than 64 MB");
  if (waiting < sizeof header + header.size) return false;
  const char* body = &buffer_[taken_ + sizeof header];
  taken_ += sizeof header + header.size;
  if (message.ParseFromArray(body, static_cast<int>(header.size))) return true;
  return absl::DataLossError("a malformed message");
}

}  // namespace seacoral
