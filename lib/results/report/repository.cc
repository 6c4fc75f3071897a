#include "lib/results/report/repository.h"

#include <system_error>

#include "lib/support/files.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

fs::path WithoutLinks(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(path, error);
  return error ? path : resolved;
}

fs::path RootAbove(const fs::path& project_dir) {
  for (fs::path folder = project_dir;; folder = folder.parent_path()) {
    // It is a file in a submodule or a linked work tree.
    std::error_code error;
    if (fs::exists(folder / ".git", error)) return folder;
    if (!folder.has_relative_path()) return project_dir;
  }
}

}  // namespace

Repository::Repository(const fs::path& project_dir)
    : project_dir_(WithoutLinks(project_dir)), root_(RootAbove(project_dir_)) {}

std::string Repository::PathOf(const std::string& file) const {
  return DisplayPath(WithoutLinks(project_dir_ / file), root_);
}

}  // namespace seacoral
