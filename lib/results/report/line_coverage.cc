#include "lib/results/report/line_coverage.h"

#include <algorithm>
#include <mutex>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/results/report/scratch_suite.h"
#include "lib/support/clang_install.h"
#include "lib/support/files.h"
#include "lib/support/parallel.h"
#include "lib/support/process.h"
#include "lib/support/status.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ProfileData/Coverage/CoverageMapping.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
namespace cov = llvm::coverage;

// Counters are kept in the file as they change, since a test may exit or be unable to write.
constexpr char kFlags[] =
    "-w -fprofile-instr-generate -fcoverage-mapping -mllvm -runtime-counter-relocation "
    "-mllvm -system-headers-coverage";

// Where the lines of a compiled file are from, which may be a preprocessed copy of a source.
class Origin {
 public:
  explicit Origin(const fs::path& compiled) : files_({{0, compiled}}) {
    if (!compiled.string().ends_with(".o.c")) return;
    const llvm::Regex marker("^# ([0-9]+) \"(.*)\"");
    const std::string text = ReadFile(compiled).value_or("");
    uint32_t line = 1;
    for (const llvm::StringRef one : llvm::split(text, '\n')) {
      lines_.push_back(line++);
      llvm::SmallVector<llvm::StringRef> found;
      if (!one.starts_with('#') || !marker.match(one, &found)) continue;
      found[1].getAsInteger(10, line);
      files_[lines_.size()] = found[2].str();
    }
  }

  const fs::path& FileOf(uint32_t line) const { return (--files_.upper_bound(line))->second; }
  uint32_t LineOf(uint32_t line) const { return line <= lines_.size() ? lines_[line - 1] : line; }

 private:
  std::map<uint32_t, fs::path> files_;  // By the line at which each starts.
  std::vector<uint32_t> lines_;
};

// Whether llvm-cov counts the true side, and the false one.
std::pair<bool, bool> SidesOf(const cov::CountedRegion& branch) {
#if LLVM_VERSION_MAJOR >= 22
  return {!branch.TrueFolded, !branch.FalseFolded};
#else
  return {!branch.Folded, !branch.Folded};
#endif
}

// Adds one function as one program has it. Lines and branches are those that llvm-cov reports.
void AddFunction(const cov::CoverageMapping& mapping, const cov::FunctionRecord& function,
                 const std::string& name, const Origin& origin, FileCoverage& file) {
  const cov::CoverageData data = mapping.getCoverageForFunction(function);
  auto& [line, calls] = file.functions[name];
  line = origin.LineOf(function.CountedRegions.front().LineStart);
  calls += function.ExecutionCount;
  std::map<uint32_t, uint64_t> counts;
  for (const cov::LineCoverageStats& stats : cov::getLineCoverageStats(data)) {
    if (!stats.isMapped()) continue;
    uint64_t& count = counts[origin.LineOf(stats.getLine())];
    count = std::max(count, stats.getExecutionCount());
  }
  for (const auto& [number, count] : counts) file.lines[number] += count;
  // A branch in a macro belongs to the line that uses the macro.
  std::map<unsigned, const cov::CountedRegion*> uses;
  for (const cov::CountedRegion& region : function.CountedRegions) {
    if (region.Kind == cov::CountedRegion::ExpansionRegion) uses[region.ExpandedFileID] = &region;
  }
  std::map<uint32_t, uint32_t> conditions;
  for (const cov::CountedRegion& branch : function.CountedBranchRegions) {
    const auto [can_be_true, can_be_false] = SidesOf(branch);
    if (!can_be_true && !can_be_false) continue;
    const cov::CountedRegion* place = &branch;
    while (uses.contains(place->FileID)) place = uses[place->FileID];
    const uint32_t number = origin.LineOf(place->LineStart);
    const uint32_t condition = conditions[number]++;
    if (can_be_true) file.branches[{number, condition, 0}] += branch.ExecutionCount;
    if (can_be_false) file.branches[{number, condition, 1}] += branch.FalseExecutionCount;
  }
}

class Measurer {
 public:
  Measurer(const ScratchSuite& suite, const SourceIndex& sources)
      : suite_(suite), settings_(suite.settings()), sources_(sources) {}

  // What the suite's tests have reached counts even if one of them fails.
  absl::Status Measure(const std::string& folder) {
    absl::Status ran;
    for (const std::string& program : suite_.Programs("check", folder)) {
      ran.Update(suite_.Run({.arguments = {program},
                             .directory = program + ".scratch",
                             .environment = {"LLVM_PROFILE_FILE=%c%p.profraw"},
                             .contained = true}));
      ran.Update(Read(program));
    }
    return ran;
  }

  LineCoverage Take() { return std::move(coverage_); }

 private:
  absl::Status Read(const std::string& program) {
    std::vector<std::string> merge;
    for (const fs::path& file : ListFolder(program + ".scratch")) {
      if (file.extension() == ".profraw") merge.push_back(file);
    }
    if (merge.empty()) return absl::OkStatus();
    const std::string profile = program + ".profile";
    merge.insert(merge.begin(), {ClangFolder() / "llvm-profdata", "merge", "-o", profile});
    SC_RETURN_IF_ERROR(suite_.Run({.arguments = merge}));
    auto mapping = cov::CoverageMapping::load({program}, profile, *llvm::vfs::getRealFileSystem());
    if (!mapping) return absl::UnknownError(llvm::toString(mapping.takeError()));
    const std::scoped_lock lock(mutex_);
    for (const cov::FunctionRecord& function : (*mapping)->getCoveredFunctions())
      Add(**mapping, function);
    return absl::OkStatus();
  }

  void Add(const cov::CoverageMapping& mapping, const cov::FunctionRecord& function) {
    if (function.CountedRegions.empty()) return;
    const std::string name = absl::StrReplaceAll(function.Name.substr(function.Name.rfind(':') + 1),
                                                 {{"sc_user_", ""}, {"\1", ""}});
    const cov::CountedRegion& body = function.CountedRegions.front();
    const std::string& compiled = function.Filenames[body.FileID];
    const Origin& origin = origins_.try_emplace(compiled, compiled).first->second;
    const fs::path path = settings_.run.output / origin.FileOf(body.LineStart);
    const std::string file = DisplayPath(path.lexically_normal(), settings_.project_dir);
    if (sources_.Find(file, name) != nullptr)
      AddFunction(mapping, function, name, origin, coverage_[file]);
  }

  const ScratchSuite& suite_;
  const Settings& settings_;
  const SourceIndex& sources_;
  std::mutex mutex_;
  std::map<std::string, Origin> origins_;
  LineCoverage coverage_;
};

}  // namespace

absl::StatusOr<LineCoverage> MeasureSuites(const Project& project,
                                           const std::map<std::string, SuiteParts>& parts,
                                           const Settings& settings, const fs::path& scratch,
                                           const SourceIndex& sources, int stop,
                                           std::vector<std::string>& troubles) {
  SC_ASSIGN_OR_RETURN(const ScratchSuite suite,
                      ScratchSuite::Write(project, parts, settings, scratch, stop));
  const std::vector<std::string>& folders = suite.folders();
  if (folders.empty()) return LineCoverage();
  Measurer measurer(suite, sources);
  std::vector<absl::Status> statuses(folders.size() + 1, suite.Build("check", kFlags));
  ForEachInParallel(folders.size(), settings.run.jobs,
                    [&](size_t i) { statuses[i] = measurer.Measure(folders[i]); });
  for (const absl::Status& status : statuses) {
    if (absl::IsCancelled(status)) return status;
    if (status.ok()) continue;
    troubles.push_back(absl::StrCat("the suite does not pass, so its coverage may be incomplete:\n",
                                    status.message().substr(0, 2000)));
  }
  return measurer.Take();
}

}  // namespace seacoral
