#include "lib/c/export/suite_paths.h"

#include "lib/support/files.h"

namespace seacoral {

namespace fs = std::filesystem;

std::string SuitePaths::From(const fs::path& subfolder, const fs::path& file) const {
  const auto is_inside = [&](const fs::path& inner) {
    return fs::path(DisplayPath(inner, project)).is_relative();
  };
  std::error_code error;
  const fs::path parent = fs::relative(file.parent_path(), output / subfolder, error);
  if (error || !is_inside(file) || !is_inside(output)) return file;
  return (parent / file.filename()).lexically_normal();
}

std::vector<std::string> SuitePaths::Rebased(const std::vector<std::string>& flags) const {
  std::vector<std::string> rebased;
  for (const std::string& flag : flags) {
    const size_t option = flag.starts_with("-I") || flag.starts_with("-L") ? 2 : 0;
    const fs::path path = project / flag.substr(option);
    std::error_code error;
    const bool is_path = flag.size() > option && flag[option] != '-' && fs::exists(path, error);
    std::string place = is_path ? From("", path) : "";
    if (is_path && place[0] != '/' && place[0] != '.') place = "./" + place;
    rebased.push_back(is_path ? flag.substr(0, option) + place : flag);
  }
  return rebased;
}

}  // namespace seacoral
