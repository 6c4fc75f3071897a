#include "lib/results/report/sanitizer_messages.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/engine/language/stems.h"
#include "lib/results/report/scratch_suite.h"
#include "lib/support/parallel.h"
#include "lib/support/status.h"
#include "llvm/Support/Regex.h"

namespace seacoral {
namespace {

constexpr size_t kMostMessageLines = 6;
constexpr size_t kLongestMessageLine = 400;

// The lines that say what happened, without the places: the page has those, with links.
std::string Gist(const std::string& output) {
  static const llvm::Regex telling(
      "(runtime error: .*|ERROR: [A-Za-z]*Sanitizer.*|^(READ|WRITE) of size.*|The signal is "
      "caused.*|"
      "0x[0-9a-f]* is located.*|Assertion .* failed.*|The test (was|is) .*)");
  static const llvm::Regex registers(" (at |\\()pc 0x.*| thread T0| defined in .*");
  std::vector<std::string> lines;
  for (const absl::string_view line : absl::StrSplit(output, '\n')) {
    llvm::SmallVector<llvm::StringRef> parts;
    if (lines.size() < kMostMessageLines && telling.match({line.data(), line.size()}, &parts))
      lines.push_back(registers.sub("", parts[1].take_front(kLongestMessageLine)));
  }
  return absl::StrJoin(lines, "\n");
}

struct Reproducer {
  std::string command;
  std::string folder;
  std::string test;
  std::string message;
};

std::vector<Reproducer> ReproducersOf(const Project& project, const Report& report) {
  std::vector<Reproducer> all;
  for (const auto& [finding, unit] : MergeFindings(report)) {
    const auto info = std::ranges::find(project.units(), unit->entrypoint, &UnitInfo::name);
    const auto test = std::ranges::find(unit->tests, finding->test, &Test::id);
    if (info != project.units().end() && test != unit->tests.end())
      all.push_back({finding->command, FolderOfStem(info->stem), test->name});
  }
  return all;
}

}  // namespace

absl::StatusOr<std::map<std::string, std::string>> SanitizerMessages(
    const Project& project, const Report& report, std::map<std::string, SuiteParts> parts,
    const Settings& settings, const std::filesystem::path& scratch, int stop) {
  std::vector<Reproducer> all = ReproducersOf(project, report);
  std::erase_if(parts, [&](const auto& part) {
    return std::ranges::count(all, part.first, &Reproducer::folder) == 0;
  });
  std::map<std::string, std::string> messages;
  if (parts.empty()) return messages;
  SC_ASSIGN_OR_RETURN(const ScratchSuite suite,
                      ScratchSuite::Write(project, parts, settings, scratch, stop));
  suite.Build("findings", "-w").IgnoreError();
  ForEachInParallel(all.size(), settings.run.jobs, [&](size_t i) {
    for (const std::string& program : suite.Programs("findings", all[i].folder)) {
      const absl::StatusOr<Completed> ran =
          RunToEnd({.arguments = {program, all[i].test},
                    .directory = program + ".scratch",
                    .environment = {"ASAN_OPTIONS=symbolize=0", "UBSAN_OPTIONS=symbolize=0"},
                    .contained = true},
                   absl::Minutes(1), stop);
      if (ran.ok() && ran->exit.ok()) all[i].message = Gist(ran->output);
    }
  });
  for (const Reproducer& one : all) messages[one.command] = one.message;
  return messages;
}

}  // namespace seacoral
