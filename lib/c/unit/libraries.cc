#include "lib/c/unit/libraries.h"

#include "absl/strings/str_split.h"
#include "lib/c/unit/library_calls.h"
#include "lib/support/process.h"

namespace seacoral {

std::vector<std::string> LinkFlags(const Settings& settings) {
  std::vector<std::string> flags = settings.build_tools.linker_flags;
  for (const std::string& name : settings.project.external_libs) flags.push_back("-l" + name);
  return flags;
}

std::set<std::string> LinkedFunctions(const Linkage& linkage, const Settings& settings) {
  const std::vector<std::string> flags = LinkFlags(settings);
  std::set<std::string> wanted;
  for (const SourceFile& file : linkage.program().files) {
    for (const auto& entry : file.declared) {
      const std::string& name = entry.first;
      if (!flags.empty() && linkage.Named(name).empty() && !IsAlwaysLinked(name))
        wanted.insert(name);
    }
  }
  if (wanted.empty()) return wanted;
  // A library that was not compiled for a shared object must not make this trial link fail.
  Command command = {.arguments = {settings.build_tools.clang, "-fuse-ld=lld", "-shared",
                                   "-Wl,--noinhibit-exec", "-o", "/dev/null"},
                     .directory = settings.project_dir};
  for (const std::string& name : wanted)
    command.arguments.push_back("-Wl,-y," + name + ",-u," + name);
  command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
  const absl::StatusOr<Completed> run = RunToEnd(command, absl::Minutes(1));
  // With no stubs, the real build will say what is wrong with a library.
  if (!run.ok() || !run->exit.ok()) return wanted;
  constexpr absl::string_view kFound = "definition of ";
  std::set<std::string> linked;
  for (const absl::string_view line : absl::StrSplit(run->output, '\n')) {
    const size_t at = line.rfind(kFound);
    if (at != absl::string_view::npos) linked.emplace(line.substr(at + kFound.size()));
  }
  return linked;
}

}  // namespace seacoral
