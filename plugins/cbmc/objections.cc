#include "cbmc/objections.h"

#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "cbmc/sources.h"
#include "seacoral/kit/program.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::cbmc {

absl::StatusOr<Objections> FindObjections(const plugin::Host& host, const std::string& header) {
  const auto files =
      host.Compile({.product = SC_BUILD_SOURCE, .header = header, .with_harness = false});
  if (!files.ok()) return files.status();
  std::vector<std::string> arguments = {host.plugin_folder() / "cbmc/vet"};
  for (uint32_t i = 0; i < host.code().sources.size(); ++i) {
    const auto& flags = host.code().sources[i].labelled_flags;
    arguments.insert(arguments.end(), {"--", files->at(i), "-w", "-fbracket-depth=100000",
                                       "-isystem", kIncludeFolder});
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    if (!host.code().triple.empty()) arguments.push_back("--target=" + host.code().triple);
  }
  std::string output;
  const absl::StatusOr<plugin::Finished> finished = plugin::RunProgram(
      host, {.arguments = arguments},
      {.on_output = [&](absl::string_view piece) { output.append(piece.data(), piece.size()); }});
  if (!finished.ok()) return finished.status();
  if (!finished->succeeded()) return plugin::Failure("vetting the sources", *finished);
  Objections objections;
  for (const absl::string_view line : absl::StrSplit(output, '\n', absl::SkipEmpty())) {
    objections.insert(
        std::pair<std::string, std::string>(absl::StrSplit(line, absl::MaxSplits(' ', 1))));
  }
  return objections;
}

}  // namespace seacoral::cbmc
