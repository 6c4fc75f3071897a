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
        return absl::ConsumePrefix(&line, "#include \"") && absl::ConsumeSuffix(&line, "\"") &&
               (absl::StartsWith(line, "..") || absl::StartsWith(line, "/")) &&
               !fs::exists(file.parent_path() / std::string(line), error);
      });
}

// The line by which the Makefile of a joined suite says that it has the function's tests.
std::string Claim(const std::string& stem) {
  return absl::StrCat("# Has test-data/", stem, ".toml\n");
}

}  // namespace

void NewSuites::Add(NewSuites more) {
  files.merge(more.files);
  folders.merge(more.folders);
  parts.merge(more.parts);
}

std::map<std::string, SuiteParts> NewSuites::PartsByFolder() const {
  std::map<std::string, SuiteParts> by_folder;
  for (const auto& [stem, own] : parts)
    std::ranges::copy(own, std::back_inserter(by_folder[FolderOfStem(stem)]));
  return by_folder;
}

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

// The fresh one if there is one, or else that of an earlier run. Empty if there is neither.
std::string SuiteFolder::JoinedMakefile(const std::string& folder, const OutputFiles& fresh) const {
  const std::string name = absl::StrCat(folder, "/", kJoinedMakefile);
  if (fresh.contains(name)) return fresh.at(name);
  return absl::StrReplaceAll(files_.contains(name) ? ReadFile(folder_ / name).value_or("") : "",
                             {{"\r", ""}});
}

bool SuiteFolder::HasUsable(const std::string& stem) const {
  const std::string joined = JoinedMakefile(FolderOfStem(stem));
  const bool is_joined = absl::StrContains(joined, Claim(stem));
  const bool is_at_top = IsAtTop(stem);
  if (std::error_code error;
      !is_joined && !is_at_top && !fs::exists(folder_ / stem / "Makefile", error)) {
    return false;
  }
  return std::ranges::none_of(files_, [&](const fs::path& file) {
    if (file.extension() != ".c" && file.extension() != ".cc") return false;
    const bool is_its = is_joined
                            ? absl::StrContains(joined, fs::path(file).replace_extension().string())
                        : is_at_top ? !file.has_parent_path()
                                    : file.string().starts_with(stem + "/");
    return is_its && IncludesMissingSource(folder_ / file);
  });
}

absl::Status SuiteFolder::Join(const Project& project, const Settings& settings,
                               const fs::path& scratch, const Stems& living, const Stems& changed,
                               NewSuites& suites) const {
  for (const auto& [folder, parts] : suites.PartsByFolder()) {
    const std::string makefile = absl::StrCat(folder, "/", kJoinedMakefile);
    std::string old = JoinedMakefile(folder);
    const bool would_lose = std::ranges::any_of(living, [&](const std::string& stem) {
      return absl::StrContains(old, Claim(stem)) && !suites.Has(stem);
    });
    if (would_lose) {
      for (const std::string& stem : changed) absl::StrReplaceAll({{Claim(stem), ""}}, &old);
      std::erase_if(suites.parts, [&, &kept = folder](const auto& part) {
        return FolderOfStem(part.first) == kept;
      });
      suites.files[makefile] = old;
      continue;
    }
    SC_ASSIGN_OR_RETURN(OutputFiles files, project.JoinSuites(folder, parts, settings, scratch));
    files[makefile] += "\n";
    for (const auto& [stem, own] : suites.parts) {
      if (FolderOfStem(stem) == folder) files[makefile] += Claim(stem);
    }
    suites.files.merge(files);
  }
  return absl::OkStatus();
}

// Renames the build files of the suite at the top, since those that join all suites need the names.
absl::Status SuiteFolder::KeepTopSuite(OutputFiles& files) const {
  for (const auto& [old, now] : kTopBuildFiles) {
    if (files_.contains("first.mk") || !files_.contains(old)) continue;
    SC_ASSIGN_OR_RETURN(files[now], ReadFile(folder_ / old));
  }
  return absl::OkStatus();
}

absl::Status SuiteFolder::Write(const Project& project, NewSuites suites,
                                const Stems& stems) const {
  OutputFiles& files = suites.files;
  if (suites.folders.contains("")) return WriteOutput(folder_, files);
  SuiteList list = {.single = suites.folders};
  for (const auto& [stem, parts] : suites.parts) list.joined.insert(FolderOfStem(stem));
  std::set<std::string> kept_joined;
  Stems left;  // Those whose single suites stay, or that have none.
  for (const std::string& stem : stems) {
    if (suites.Has(stem)) continue;
    const std::string folder = FolderOfStem(stem);
    if (absl::StrContains(JoinedMakefile(folder, files), Claim(stem))) {
      kept_joined.insert(folder);
      list.joined.insert(folder);
    } else {
      left.insert(stem);
      list.single.insert(IsAtTop(stem) ? kFirstSuite : stem);
    }
  }
  const bool keeps_top = list.single.contains(kFirstSuite);
  if (keeps_top) SC_RETURN_IF_ERROR(KeepTopSuite(files));
  std::set<std::string> kept;
  for (const std::string& file : files_) {
    const fs::path path = file;
    if (left.contains(OwnerOf(file, stems))) {
      kept.insert(file);
      if (path.filename() == "Makefile") list.single.insert(path.parent_path());
    } else if (kept_joined.contains(path.parent_path()) ||
               (IsShared(file) ? !left.empty() || !kept_joined.empty()
                               : !path.has_parent_path() && keeps_top)) {
      kept.insert(file);
    }
  }
  std::string lists = "SUITES :=\nUNITS :=\n";
  for (const std::string& suite : list.joined) absl::StrAppend(&lists, "SUITES += ", suite, "\n");
  for (const std::string& suite : list.single) absl::StrAppend(&lists, "UNITS += ", suite, "\n");
  files.emplace("Makefile", absl::StrReplaceAll(kProjectMakefile, {{"@LISTS@\n", lists}}));
  files.merge(project.Index(list));
  return WriteOutput(folder_, files, kept);
}

}  // namespace seacoral
