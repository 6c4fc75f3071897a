#ifndef SEACORAL_LIB_ENGINE_STORE_WORK_FOLDER_H_
#define SEACORAL_LIB_ENGINE_STORE_WORK_FOLDER_H_

#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "lib/engine/store/store.h"
#include "seacoral/campaign.h"

namespace seacoral {

// One run's hold on run.workdir: its store, cache, scratch space and log. The user may keep other
// things there, so it removes only what bears its own names.
class WorkFolder {
 public:
  // The work on one unit. When it is over, its scratch space and its executables go.
  class Use {
   public:
    Use(WorkFolder& folder, std::filesystem::path scratch);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use();

   private:
    WorkFolder& folder_;
    std::filesystem::path scratch_;
    std::multiset<std::filesystem::file_time_type>::iterator start_;
  };

  // Fails if another run holds the folder.
  static absl::StatusOr<std::unique_ptr<WorkFolder>> Open(const std::filesystem::path& root);
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder();

  Store& store() const { return *store_; }
  std::filesystem::path cache() const { return root_ / "cache"; }
  std::filesystem::path scratch() const { return root_ / "scratch" / run_name_; }
  std::filesystem::path log_file() const { return root_ / "logs" / (run_name_ + ".log"); }

  void Log(Level level, const std::string& text);

 private:
  WorkFolder(std::filesystem::path root, std::unique_ptr<Store> store);
  absl::Status LayOut();

  std::filesystem::path root_;
  std::unique_ptr<Store> store_;
  absl::Time opened_;
  std::string run_name_;
  std::ofstream log_;
  std::mutex mutex_;
  std::multiset<std::filesystem::file_time_type> starts_;  // Of the uses that are not over.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_STORE_WORK_FOLDER_H_
