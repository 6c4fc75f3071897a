#include "lib/engine/store/work_folder.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "lib/engine/store/sqlite_store.h"
#include "lib/support/files.h"
#include "lib/support/status.h"

namespace seacoral {

namespace fs = std::filesystem;

namespace {

constexpr size_t kLogsKept = 20;
constexpr std::chrono::hours kCacheLife(7 * 24);
constexpr char kRunPrefix[] = "seacoral-";
constexpr char kGitignore[] =
#include "embedded/work_folder.gitignore.inc"
    ;

// Removes what earlier runs left in the folder, but for the latest few. Errors are ignored.
void Prune(const fs::path& folder, size_t kept) {
  std::vector<fs::path> runs = ListFolder(folder);
  std::erase_if(
      runs, [](const fs::path& path) { return !path.filename().native().starts_with(kRunPrefix); });
  std::error_code error;
  for (size_t i = 0; i + kept < runs.size(); ++i) fs::remove_all(runs[i], error);
}

// Removes the files with this ending that were last used before then.
void PruneCache(const fs::path& cache, const char* ending, fs::file_time_type oldest) {
  for (const fs::path& file : ListFolder(cache)) {
    if (!file.native().ends_with(ending)) continue;
    std::error_code gone;
    if (fs::last_write_time(file, gone) < oldest && !gone) fs::remove(file, gone);
  }
}

}  // namespace

WorkFolder::Use::Use(WorkFolder& folder, fs::path scratch)
    : folder_(folder), scratch_(std::move(scratch)) {
  // A file's time comes from a coarser clock, and can lie a little in the past.
  const fs::file_time_type start = fs::file_time_type::clock::now() - std::chrono::seconds(2);
  const std::scoped_lock lock(folder_.mutex_);
  start_ = folder_.starts_.insert(start);
}

WorkFolder::Use::~Use() {
  std::error_code error;
  // The scratch folder and its replay folder always exist, so anything more shows a search.
  const bool has_searched = fs::remove_all(scratch_, error) > 2;
  const std::scoped_lock lock(folder_.mutex_);
  // The executables of a thousand units would take gigabytes, so only those of units still at work
  // are kept. The last unit's stay for the next run.
  if (has_searched) PruneCache(folder_.cache(), ".exe", *folder_.starts_.begin());
  folder_.starts_.erase(start_);
}

absl::StatusOr<std::unique_ptr<WorkFolder>> WorkFolder::Open(const fs::path& root) {
  SC_RETURN_IF_ERROR(MakeDirectories(root));
  SC_ASSIGN_OR_RETURN(std::unique_ptr<Store> store, OpenStore(root / "store.sqlite"));
  std::unique_ptr<WorkFolder> folder(new WorkFolder(root, std::move(store)));
  SC_RETURN_IF_ERROR(folder->LayOut());
  return folder;
}

WorkFolder::WorkFolder(fs::path root, std::unique_ptr<Store> store)
    : root_(std::move(root)),
      store_(std::move(store)),
      opened_(absl::Now()),
      run_name_(kRunPrefix + absl::FormatTime("%Y%m%d-%H%M%E3S", opened_, absl::UTCTimeZone())) {}

WorkFolder::~WorkFolder() { Prune(scratch().parent_path(), 0); }

absl::Status WorkFolder::LayOut() {
  Prune(scratch().parent_path(), 0);
  Prune(log_file().parent_path(), kLogsKept - 1);
  PruneCache(cache(), "", fs::file_time_type::clock::now() - kCacheLife);
  for (const fs::path& folder : {cache(), scratch(), log_file().parent_path()}) {
    SC_RETURN_IF_ERROR(MakeDirectories(folder));
  }
  std::error_code error;
  if (!fs::exists(root_ / ".gitignore", error)) {
    SC_RETURN_IF_ERROR(WriteFile(root_ / ".gitignore", kGitignore));
  }
  log_.open(log_file(), std::ios::app);
  return log_.is_open() ? absl::OkStatus() : SystemError("write " + log_file().string());
}

void WorkFolder::Log(Level level, const std::string& text) {
  constexpr std::array kNames = {"error", "warning", "notice", "info", "debug"};
  const size_t index = std::clamp<size_t>(static_cast<size_t>(level), 1, kNames.size()) - 1;
  log_ << absl::StrFormat("%8.3f %-7s %s\n", absl::ToDoubleSeconds(absl::Now() - opened_),
                          kNames[index], text)
       << std::flush;
}

}  // namespace seacoral
