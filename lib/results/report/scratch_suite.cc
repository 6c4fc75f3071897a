#include "lib/results/report/scratch_suite.h"

#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/support/files.h"
#include "lib/support/status.h"

namespace seacoral {

absl::StatusOr<ScratchSuite> ScratchSuite::Write(const Project& project,
                                                 const std::map<std::string, SuiteParts>& parts,
                                                 Settings settings,
                                                 const std::filesystem::path& scratch, int stop) {
  // Each format has the same tests, and the plain one needs nothing installed.
  settings.format = "plain";
  settings.run.output = scratch / "suite";
  ScratchSuite suite;
  for (const auto& [folder, own] : parts) {
    SC_ASSIGN_OR_RETURN(const OutputFiles files,
                        project.JoinSuites(folder, own, settings, scratch));
    for (const auto& [name, text] : files)
      SC_RETURN_IF_ERROR(WriteFile(settings.run.output / name, text));
    suite.folders_.push_back(folder);
  }
  suite.settings_ = std::move(settings);
  suite.stop_ = stop;
  return suite;
}

absl::Status ScratchSuite::Build(const std::string& goal, const std::string& flags) const {
  return Run(
      {.arguments = {"make", "-sk", absl::StrCat("-j", settings_.run.jobs), "-f",
                     "seacoral/support/programs.mk", goal, "CC=\"$$SC_CLANG\"", "CFLAGS=" + flags,
                     "RUN=true", "HOST_ONLY=yes", "SUITES=" + absl::StrJoin(folders_, " ")},
       .directory = settings_.run.output,
       .environment = {"SC_CLANG=" + settings_.build_tools.clang.string(), "MAKEFLAGS="}});
}

std::vector<std::string> ScratchSuite::Programs(const std::string& goal,
                                                const std::string& folder) const {
  // Each machine has a folder of its own in that of the host.
  std::vector<std::filesystem::path> builds = ListFolder(settings_.run.output / "build");
  builds.insert(builds.begin(), settings_.run.output / "build");
  std::vector<std::string> programs;
  for (const std::filesystem::path& build : builds) {
    for (const std::filesystem::path& path : ListFolder(build / goal / folder)) {
      if (std::error_code error; !path.has_extension() && is_regular_file(path, error))
        programs.push_back(path);
    }
  }
  return programs;
}

absl::Status ScratchSuite::Run(const Command& command) const {
  SC_ASSIGN_OR_RETURN(const Completed completed, RunToEnd(command, absl::Minutes(20), stop_));
  return completed.exit.ok() ? absl::OkStatus() : absl::UnknownError(completed.output);
}

}  // namespace seacoral
