#include "lib/results/report/line_coverage.h"

#include <mutex>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/support/files.h"
#include "lib/support/parallel.h"
#include "lib/support/process.h"
#include "lib/support/status.h"
#include "llvm/ProfileData/Coverage/CoverageMapping.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
namespace cov = llvm::coverage;

constexpr absl::Duration kPatience = absl::Minutes(20);
// Counters are kept in the file as they change, since a test may exit or be unable to write.
constexpr char kFlags[] =
    "CFLAGS=-w -fprofile-instr-generate -fcoverage-mapping -mllvm -runtime-counter-relocation "
    "-mllvm -system-headers-coverage";

std::vector<std::string> FilesIn(const fs::path& folder, const char* start, const char* extension) {
  std::vector<std::string> files;
  for (const fs::path& path : ListFolder(folder)) {
    if (path.filename().string().starts_with(start) && path.extension() == extension)
      files.push_back(path);
  }
  return files;
}

// Adds one function as one program has it. Lines and branches are those that llvm-cov reports.
void AddFunction(const cov::CoverageMapping& mapping, const cov::FunctionRecord& function,
                 const std::string& name, FileCoverage& file) {
  const cov::CoverageData data = mapping.getCoverageForFunction(function);
  auto& [line, calls] = file.functions[name];
  line = function.CountedRegions.front().LineStart;
  calls += function.ExecutionCount;
  for (const cov::LineCoverageStats& stats : cov::getLineCoverageStats(data)) {
    if (stats.isMapped()) file.lines[stats.getLine()] += stats.getExecutionCount();
  }
  // A branch in a macro belongs to the line that uses the macro.
  std::map<unsigned, const cov::CountedRegion*> uses;
  for (const cov::CountedRegion& region : function.CountedRegions) {
    if (region.Kind == cov::CountedRegion::ExpansionRegion) uses[region.ExpandedFileID] = &region;
  }
  std::map<uint32_t, uint32_t> conditions;
  for (const cov::CountedRegion& branch : function.CountedBranchRegions) {
    if (branch.Folded) continue;
    const cov::CountedRegion* place = &branch;
    while (uses.contains(place->FileID)) place = uses[place->FileID];
    const uint32_t condition = conditions[place->LineStart]++;
    file.branches[{place->LineStart, condition, 0}] += branch.ExecutionCount;
    file.branches[{place->LineStart, condition, 1}] += branch.FalseExecutionCount;
  }
}

class Measurer {
 public:
  Measurer(const Settings& settings, const SourceIndex& sources, int stop)
      : settings_(settings), sources_(sources), stop_(stop) {}

  // What the suite's tests have reached counts even if one of them fails.
  absl::Status Measure(const fs::path& folder) {
    const fs::path build = folder / "build";
    SC_RETURN_IF_ERROR(ResetDirectory(build));
    const absl::Cleanup tidy = [&] {
      std::error_code error;
      fs::remove_all(build, error);
    };
    // Each format has the same tests, and the plain runner needs nothing installed.
    SC_RETURN_IF_ERROR(Run(
        {.arguments = {"make", "-s", "-f", "Makefile", "check", "CC=\"$$SC_CLANG\"", kFlags,
                       "RUN=true", "RUNNER=seacoral/main seacoral/run_forked", "RUNNER_LIBRARIES="},
         .directory = folder,
         .environment = {"SC_CLANG=" + settings_.build_tools.clang.string(), "MAKEFLAGS="}}));
    absl::Status ran;
    for (const std::string& program : FilesIn(build / "check", "test_", "")) {
      ran.Update(Run({.arguments = {program},
                      .directory = build / "scratch",
                      .environment = {"LLVM_PROFILE_FILE=%c%p.profraw"},
                      .contained = true}));
    }
    ran.Update(Read(build));
    return ran;
  }

  LineCoverage Take() { return std::move(coverage_); }

 private:
  absl::Status Run(const Command& command) const {
    SC_ASSIGN_OR_RETURN(const Completed completed, RunToEnd(command, kPatience, stop_));
    return completed.exit.ok() ? absl::OkStatus() : absl::UnknownError(completed.output);
  }

  absl::Status Read(const fs::path& build) {
    std::vector<std::string> merge = FilesIn(build / "scratch", "", ".profraw");
    if (merge.empty()) return absl::OkStatus();
    const std::string profile = build / "profile";
    merge.insert(merge.begin(), {SEACORAL_PROFDATA, "merge", "-o", profile});
    SC_RETURN_IF_ERROR(Run({.arguments = merge}));
    for (const std::string& program : FilesIn(build / "check", "test_", "")) {
      auto mapping =
          cov::CoverageMapping::load({program}, profile, *llvm::vfs::getRealFileSystem());
      if (!mapping) return absl::UnknownError(llvm::toString(mapping.takeError()));
      const std::scoped_lock lock(mutex_);
      for (const cov::FunctionRecord& function : (*mapping)->getCoveredFunctions())
        Add(**mapping, function);
    }
    return absl::OkStatus();
  }

  void Add(const cov::CoverageMapping& mapping, const cov::FunctionRecord& function) {
    if (function.CountedRegions.empty()) return;
    const std::string name = absl::StrReplaceAll(function.Name.substr(function.Name.rfind(':') + 1),
                                                 {{"sc_user_", ""}, {"\1", ""}});
    const fs::path path =
        fs::path(function.Filenames[function.CountedRegions.front().FileID]).lexically_normal();
    const std::string file = DisplayPath(path, settings_.project_dir);
    if (sources_.Find(file, name) != nullptr) AddFunction(mapping, function, name, coverage_[file]);
  }

  const Settings& settings_;
  const SourceIndex& sources_;
  const int stop_;
  std::mutex mutex_;
  LineCoverage coverage_;
};

}  // namespace

absl::StatusOr<LineCoverage> MeasureSuites(const Settings& settings,
                                           const std::vector<std::string>& folders,
                                           const SourceIndex& sources, int stop,
                                           std::vector<std::string>& troubles) {
  Measurer measurer(settings, sources, stop);
  std::vector<absl::Status> statuses(folders.size());
  ForEachInParallel(folders.size(), settings.run.jobs, [&](size_t i) {
    statuses[i] = measurer.Measure(settings.run.output / folders[i]);
  });
  for (size_t i = 0; i < folders.size(); ++i) {
    if (absl::IsCancelled(statuses[i])) return statuses[i];
    if (statuses[i].ok()) continue;
    troubles.push_back(absl::StrCat(
        "the suite in ", DisplayPath(settings.run.output / folders[i], settings.project_dir),
        " does not pass, so its coverage may be incomplete:\n",
        statuses[i].message().substr(0, 2000)));
  }
  return measurer.Take();
}

}  // namespace seacoral
