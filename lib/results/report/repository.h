#ifndef SEACORAL_LIB_RESULTS_REPORT_REPOSITORY_H_
#define SEACORAL_LIB_RESULTS_REPORT_REPOSITORY_H_

#include <filesystem>
#include <string>

namespace seacoral {

// Results name files from the project's folder, but CI services look for them from the root of the
// checkout, and follow no links.
class Repository {
 public:
  explicit Repository(const std::filesystem::path& project_dir);

  // The nearest folder upwards that has `.git`, or else the project's own.
  const std::filesystem::path& root() const { return root_; }

  // From the root, for a file as results name it. Absolute if the file is not under the root.
  std::string PathOf(const std::string& file) const;

 private:
  std::filesystem::path project_dir_;
  std::filesystem::path root_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_REPORT_REPOSITORY_H_
