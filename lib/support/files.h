#ifndef SEACORAL_LIB_SUPPORT_FILES_H_
#define SEACORAL_LIB_SUPPORT_FILES_H_

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace seacoral {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  bool valid() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

// "cannot ACTION: REASON", from errno.
absl::Status SystemError(absl::string_view action);

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

// Replaces the file in one step, creating its folder. A failure leaves the old file as it was.
absl::Status WriteFile(const std::filesystem::path& path, absl::string_view content);

// The paths of the folder's entries, sorted. A folder that cannot be read counts as empty.
std::vector<std::filesystem::path> ListFolder(const std::filesystem::path& folder);

absl::Status MakeDirectories(const std::filesystem::path& path);

// Leaves an empty folder at `path`.
absl::Status ResetDirectory(const std::filesystem::path& path);

// How results name a file: relative to `base` when inside it, else as it is.
std::string DisplayPath(const std::filesystem::path& path, const std::filesystem::path& base);

// The folder that holds the helper programs, the runtime, include/ and plugins/.
std::filesystem::path PrivateDirectory();

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_FILES_H_
