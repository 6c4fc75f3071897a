#include "lib/results/committed/suite_folder.h"

#include <algorithm>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/engine/language/stems.h"
#include "lib/results/committed/output_folder.h"
#include "lib/support/files.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

constexpr char kProjectMakefile[] =
#include "embedded/project.mk.inc"
    ;

namespace fs = std::filesystem;

constexpr std::pair<const char*, const char*> kTopBuildFiles[] = {
    {"Makefile", "first.mk"}, {"CMakeLists.txt", "first.cmake"}};

// The longest of the stems that the file lies under. Empty if there is none.
std::string OwnerOf(const std::string& file, const std::set<std::string>& stems) {
  fs::path folder = fs::path(file).parent_path();
  while (!folder.empty() && !stems.contains(folder)) folder = folder.parent_path();
  return folder;
}

// Whether it is one of those that all suites use.
bool IsShared(const std::string& file) {
  return file.starts_with("seacoral/") || file.starts_with("own-tests/") || file == "GNUmakefile";
}

bool IncludesMissingSource(const fs::path& file) {
  const std::string text = ReadFile(file).value_or("");
  return std::ranges::any_of(
      std::vector<absl::string_view>(absl::StrSplit(text, '\n')), [&](absl::string_view line) {
        std::error_code error;
        return absl::ConsumePrefix(&line, "#include \"") && absl::ConsumeSuffix(&line, ".c\"") &&
               !fs::exists(file.parent_path() / absl::StrCat(line, ".c"), error);
      });
}

}  // namespace

SuiteFolder::SuiteFolder(fs::path folder) : folder_(std::move(folder)), files_(OurFiles(folder_)) {
  const char* name = files_.contains("first.mk") ? "first.mk" : "Makefile";
  const std::string text = ReadFile(folder_ / name).value_or("");
  if (!absl::StrContains(text, "\nUNITS :=")) top_makefile_ = text;
}

// The names of a suite's programs start with that of its function.
bool SuiteFolder::IsAtTop(const std::string& stem) const {
  const std::string function = FunctionOfStem(stem);
  return !top_makefile_.empty() && !files_.contains(stem + "/Makefile") &&
         std::ranges::any_of(files_, [&](const std::string& file) {
           const std::string name = fs::path(file).stem();
           return !absl::StrContains(file, '/') &&
                  (name.ends_with("_" + function) || name.starts_with("test_" + function + "_"));
         });
}

bool SuiteFolder::HasUsable(const std::string& stem) const {
  const bool is_at_top = IsAtTop(stem);
  if (std::error_code error; !is_at_top && !fs::exists(folder_ / stem / "Makefile", error)) {
    return false;
  }
  return std::ranges::none_of(files_, [&](const fs::path& file) {
    const bool is_its = is_at_top ? !file.has_parent_path() : file.string().starts_with(stem + "/");
    return is_its && file.extension() == ".c" && IncludesMissingSource(folder_ / file);
  });
}

// Renames the build files of the suite at the top, since those that join all suites need the names.
absl::Status SuiteFolder::KeepTopSuite(OutputFiles& files) const {
  for (const auto& [old, now] : kTopBuildFiles) {
    if (files_.contains("first.mk") || !files_.contains(old)) continue;
    SC_ASSIGN_OR_RETURN(files[now], ReadFile(folder_ / old));
  }
  return absl::OkStatus();
}

absl::Status SuiteFolder::Write(const Project& project, OutputFiles files,
                                const std::set<std::string>& written,
                                const std::set<std::string>& stems) const {
  if (written.contains("")) return WriteOutput(folder_, files);
  std::set<std::string> suites = written;
  std::set<std::string> left;
  for (const std::string& stem : stems) {
    if (written.contains(stem)) continue;
    left.insert(stem);
    suites.insert(IsAtTop(stem) ? kFirstSuite : stem);
  }
  const bool keeps_top = suites.contains(kFirstSuite);
  if (keeps_top) SC_RETURN_IF_ERROR(KeepTopSuite(files));
  std::set<std::string> kept;
  for (const std::string& file : files_) {
    const bool is_at_top = !absl::StrContains(file, '/');
    if (left.contains(OwnerOf(file, stems))) {
      kept.insert(file);
      if (fs::path(file).filename() == "Makefile") suites.insert(fs::path(file).parent_path());
    } else if (IsShared(file) ? !left.empty() : is_at_top && keeps_top) {
      kept.insert(file);
    }
  }
  std::string units = "\n";
  for (const std::string& suite : suites) absl::StrAppend(&units, "UNITS += ", suite, "\n");
  files.emplace("Makefile", absl::StrReplaceAll(kProjectMakefile, {{"@UNITS@\n", units}}));
  files.merge(project.Index({suites.begin(), suites.end()}));
  return WriteOutput(folder_, files, kept);
}

}  // namespace seacoral
