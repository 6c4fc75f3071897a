#include "lib/support/files.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "lib/support/limits.h"
#include "lib/support/status.h"

namespace seacoral {

namespace fs = std::filesystem;

namespace {

absl::Status Failure(absl::string_view action, const std::error_code& error) {
  const std::string message = absl::StrCat("cannot ", action, ": ", error.message());
  return error == std::errc::no_such_file_or_directory ? absl::NotFoundError(message)
                                                       : absl::UnavailableError(message);
}

absl::Status WriteNew(const fs::path& path, absl::string_view content, const fs::path& shown) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file.valid()) return SystemError("write " + shown.string());
  while (!content.empty()) {
    const ssize_t written = write(file.get(), content.data(), content.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return SystemError("write " + shown.string());
    content.remove_prefix(written);
  }
  return absl::OkStatus();
}

// The executable or shared library that this code was linked into.
fs::path OwnBinary() {
  Dl_info info;
  link_map* object = nullptr;
  const bool in_library = dladdr1(reinterpret_cast<void*>(&OwnBinary), &info,
                                  reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) != 0 &&
                          object->l_name[0] != '\0';
  std::error_code error;
  return fs::canonical(in_library ? object->l_name : "/proc/self/exe", error);
}

}  // namespace

Descriptor::~Descriptor() {
  if (valid()) close(number_);
}

absl::Status SystemError(absl::string_view action) {
  return Failure(action, std::error_code(errno, std::generic_category()));
}

absl::StatusOr<std::string> ReadFile(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.valid()) return SystemError("read " + path.string());
  std::string content;
  std::array<char, 65536> buffer;
  while (true) {
    const ssize_t count = read(file.get(), buffer.data(), buffer.size());
    if (count == 0) return content;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return SystemError("read " + path.string());
    if (content.size() + count > limits::kFileMegabytes << 20) {
      return absl::InvalidArgumentError(absl::StrCat(
          "cannot read ", path.string(), ": it is larger than ", limits::kFileMegabytes, " MB"));
    }
    content.append(buffer.data(), count);
  }
}

absl::Status WriteFile(const fs::path& path, absl::string_view content) {
  if (path.has_parent_path()) SC_RETURN_IF_ERROR(MakeDirectories(path.parent_path()));
  const fs::path draft = absl::StrCat(path.string(), ".", gettid(), ".tmp");
  absl::Status status = WriteNew(draft, content, path);
  if (status.ok() && rename(draft.c_str(), path.c_str()) != 0) {
    status = SystemError("write " + path.string());
  }
  if (!status.ok()) unlink(draft.c_str());
  return status;
}

std::vector<fs::path> ListFolder(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    paths.push_back(entry->path());
  }
  std::ranges::sort(paths);
  return paths;
}

absl::Status MakeDirectories(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  return error ? Failure("create the folder " + path.string(), error) : absl::OkStatus();
}

absl::Status ResetDirectory(const fs::path& path) {
  std::error_code error;
  fs::remove_all(path, error);
  return error ? Failure("empty the folder " + path.string(), error) : MakeDirectories(path);
}

std::string DisplayPath(const fs::path& path, const fs::path& base) {
  const fs::path relative = path.lexically_normal().lexically_relative(base.lexically_normal());
  return relative.empty() || *relative.begin() == ".." ? path.lexically_normal() : relative;
}

fs::path PrivateDirectory() {
  // The library stands beside the folder, the helpers inside it, and programs in a sibling of lib/.
  const fs::path folder = OwnBinary().parent_path();
  for (const fs::path& candidate :
       {folder / "seacoral", folder, folder.parent_path() / "lib/seacoral"}) {
    std::error_code error;
    if (fs::exists(candidate / "seacoral-launch", error)) return candidate;
  }
  return folder / "seacoral";
}

}  // namespace seacoral
