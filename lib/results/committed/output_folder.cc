#include "lib/results/committed/output_folder.h"

#include <unistd.h>

#include <algorithm>
#include <set>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/support/files.h"
#include "lib/support/status.h"

namespace seacoral {

namespace fs = std::filesystem;

namespace {

constexpr char kManifest[] = ".seacoral-files";
constexpr char kManifestHeading[] = "# SeaCoral wrote these files, and may replace or remove them.";

using Names = std::set<std::string>;

absl::Status WriteIfChanged(const fs::path& file, const std::string& content) {
  const absl::StatusOr<std::string> old = ReadFile(file);
  return old.ok() && *old == content ? absl::OkStatus() : WriteFile(file, content);
}

absl::Status WriteManifest(const fs::path& folder, const Names& names) {
  return WriteIfChanged(folder / kManifest,
                        absl::StrCat(kManifestHeading, "\n", absl::StrJoin(names, "\n"), "\n"));
}

}  // namespace

// The manifest may have been committed, merged and edited, so it is not trusted to stay inside.
Names OurFiles(const fs::path& folder) {
  const std::string text = ReadFile(folder / kManifest).value_or("");
  Names names;
  for (const absl::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"))) {
    const fs::path name = std::string(line);
    const bool inside = name.is_relative() && std::count(name.begin(), name.end(), "..") == 0;
    if (!line.empty() && line[0] != '#' && inside) names.insert(name);
  }
  return names;
}

absl::Status CheckOutput(const fs::path& folder, const OutputFiles& files) {
  std::error_code error;
  if (fs::exists(folder, error) && !fs::is_directory(folder, error)) {
    return absl::FailedPreconditionError("run.output: " + folder.string() + " is not a folder");
  }
  const Names ours = OurFiles(folder);
  for (const auto& [name, content] : files) {
    if (ours.contains(name) || !fs::exists(fs::symlink_status(folder / name, error))) continue;
    return absl::FailedPreconditionError(
        absl::StrCat("run.output: ", (folder / name).string(),
                     " was not written by SeaCoral and would be replaced; move it away, or choose "
                     "another output folder"));
  }
  return absl::OkStatus();
}

absl::Status WriteOutput(const fs::path& folder, const OutputFiles& files, const Names& kept) {
  SC_RETURN_IF_ERROR(CheckOutput(folder, files));
  Names wanted = kept;
  for (const auto& [name, content] : files) wanted.insert(name);
  // The manifest grows first and shrinks last, so that a run killed in between disowns nothing.
  Names ours = OurFiles(folder);
  ours.insert(wanted.begin(), wanted.end());
  SC_RETURN_IF_ERROR(WriteManifest(folder, ours));
  for (const auto& [name, content] : files) {
    SC_RETURN_IF_ERROR(WriteIfChanged(folder / name, content));
  }
  for (const std::string& name : ours) {
    fs::path place = name;
    if (wanted.contains(name)) continue;
    unlink((folder / name).c_str());
    // A folder is removed once its last file is gone.
    do {
      place = place.parent_path();
    } while (!place.empty() && rmdir((folder / place).c_str()) == 0);
  }
  return WriteManifest(folder, wanted);
}

}  // namespace seacoral
