#include "lib/config/environment.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "lib/support/clang_install.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/config.h"

namespace seacoral {

namespace fs = std::filesystem;

namespace {

std::string Shown(const fs::path& path, const Settings& settings) {
  return Quoted(DisplayPath(path, settings.project_dir));
}

// The name of the neighbouring file that was probably meant, as a question.
std::string SuggestFile(const fs::path& missing) {
  const std::string name = missing.filename();
  std::vector<std::string> near;
  for (const fs::path& file : ListFolder(missing.parent_path())) {
    const std::string other = file.filename();
    if (other != name && EditDistance(name, other) <= name.size() / 4) near.push_back(other);
  }
  return DidYouMean(name, near);
}

// Drops the files that are in `seen`, which would only define everything twice.
absl::Status CheckSources(const std::string& origin, const Settings& settings,
                          std::set<fs::path>& seen, Settings::Paths& files) {
  Settings::Paths distinct;
  for (const fs::path& file : files) {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    if (error) {
      return absl::NotFoundError(absl::StrCat(origin, "cannot read ", Shown(file, settings), ": ",
                                              error.message(), SuggestFile(file)));
    }
    if (!fs::is_regular_file(real, error)) {
      return absl::InvalidArgumentError(
          absl::StrCat(origin, Shown(file, settings), " is not a file; name the C files"));
    }
    if (seen.insert(real).second) distinct.push_back(file);
  }
  files = distinct;
  return absl::OkStatus();
}

// A folder to write in, which must not hold any of `sources`.
absl::Status CheckFolder(const std::string& origin, const fs::path& folder,
                         const std::set<fs::path>& sources, const Settings& settings) {
  std::error_code error;
  const fs::path real = fs::canonical(folder, error);
  if (error) return absl::OkStatus();
  if (!fs::is_directory(real, error)) {
    return absl::InvalidArgumentError(
        absl::StrCat(origin, Shown(folder, settings), " is not a folder"));
  }
  const auto holds = [&](const fs::path& path) {
    return std::ranges::mismatch(real, path).in1 == real.end();
  };
  if (std::ranges::none_of(sources, holds)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      origin, Shown(folder, settings), " holds the sources; name a folder for SeaCoral alone"));
}

void NoteMissingFolders(const std::string& origin, const Settings::Paths& folders,
                        Settings& settings) {
  for (const fs::path& folder : folders) {
    if (std::error_code error; !fs::is_directory(folder, error)) {
      settings.notices.push_back(
          absl::StrCat(origin, "there is no folder ", Shown(folder, settings)));
    }
  }
}

bool IsProgram(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0;
}

absl::StatusOr<fs::path> FindProgram(const std::string& origin, const fs::path& program) {
  if (program.is_absolute() && IsProgram(program)) return program;
  const char* search_path = std::getenv("PATH");
  for (const absl::string_view folder :
       absl::StrSplit(search_path != nullptr ? search_path : "", ':')) {
    const fs::path candidate = fs::path(std::string(folder)) / program;
    if (candidate.is_absolute() && IsProgram(candidate)) return candidate;
  }
  return absl::NotFoundError(
      absl::StrCat(origin, "there is no program ", Quoted(program.string())));
}

}  // namespace

uint32_t CountCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

absl::Status FitToEnvironment(const OriginOfKey& origin, Settings& settings) {
  if (settings.project.files.empty() && settings.project.compile_commands.empty()) {
    return absl::InvalidArgumentError(origin("project.files") +
                                      "no source files; name them on the command line or in "
                                      "seacoral.toml, or set project.compile-commands");
  }
  std::set<fs::path> sources;
  SC_RETURN_IF_ERROR(
      CheckSources(origin("project.files"), settings, sources, settings.project.files));
  SC_RETURN_IF_ERROR(
      CheckSources(origin("fixtures.files"), settings, sources, settings.fixtures.files));

  Settings::Run& run = settings.run;
  run.workdir = settings.project_dir / run.workdir;
  if (run.output.empty()) run.output = run.workdir / "out";
  // The work folder is hidden from git, and people delete it freely.
  SC_RETURN_IF_ERROR(CheckFolder(origin("run.workdir"), run.workdir, sources, settings));
  SC_RETURN_IF_ERROR(CheckFolder(origin("run.output"), run.output, {}, settings));
  Settings::Reports& reports = settings.reports;
  if (reports.folder.empty()) reports.folder = run.output / "report";
  if (reports.lcov_folder.empty()) reports.lcov_folder = run.output / "lcov";
  SC_RETURN_IF_ERROR(CheckFolder(origin("report.output-dir"), reports.folder, {}, settings));
  SC_RETURN_IF_ERROR(
      CheckFolder(origin("lcov.output-directory"), reports.lcov_folder, {}, settings));
  if (reports.folder == run.output || reports.lcov_folder == run.output ||
      reports.folder == reports.lcov_folder) {
    return absl::InvalidArgumentError(
        "run.output, report.output-dir and lcov.output-directory must be three folders");
  }
  settings.project.review_file = settings.project_dir / settings.project.review_file;
  settings.project.preconditions_file = settings.project_dir / settings.project.preconditions_file;
  NoteMissingFolders(origin("project.include-dirs"), settings.project.include_dirs, settings);
  NoteMissingFolders(origin("run.plugin-dirs"), run.plugin_dirs, settings);

  fs::path& clang = settings.build_tools.clang;
  SC_ASSIGN_OR_RETURN(clang, FindProgram(origin("build-tools.clang-path"),
                                         clang.empty() ? ClangFolder() / "clang" : clang));
  return absl::OkStatus();
}

fs::path FindConfigFile(const fs::path& folder) {
  std::error_code error;
  fs::path shown = folder;
  for (auto real = fs::canonical(folder / ".", error);; real = real.parent_path(), shown /= "..") {
    if (fs::exists(real / kConfigFileName, error)) return shown / kConfigFileName;
    if (real == real.parent_path()) return {};
  }
}

std::string Version() { return SEACORAL_VERSION; }

}  // namespace seacoral
