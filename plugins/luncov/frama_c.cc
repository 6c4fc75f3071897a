#include "frama_c.h"

#include <algorithm>
#include <fstream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "seacoral/kit/assumptions.h"

namespace seacoral::luncov {
namespace {

namespace fs = std::filesystem;

constexpr int kLeastMajor = 25;
constexpr size_t kLongestLine = 4096;

// Starting Frama-C takes 40 ms, which every command would pay. Its version is also in its files.
std::string InstalledVersion(const fs::path& program) {
  std::error_code error;
  const fs::path prefix = fs::canonical(program, error).parent_path().parent_path();
  std::ifstream file(prefix / "lib/frama-c/plugins/META.frama-c-eva");
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string> parts = absl::StrSplit(line, '"');
    if (parts.size() == 3 && absl::StartsWith(parts[0], "version")) return parts[1];
  }
  return "";
}

bool IsComplaint(absl::string_view line) {
  return absl::StrContains(line, "Error") || absl::StrContains(line, "Failure") ||
         absl::StrContains(line, "error");
}

}  // namespace

absl::StatusOr<plugin::Program> FindFramaC() {
  const plugin::Wanted wanted = {
      .name = "frama-c",
      .version_flags = {"-no-autoload-plugins", "-version"},
      .least_major = kLeastMajor,
      .how_to_get = "run `make extras` where you built SeaCoral, or see frama-c.com"};
  if (const std::optional<fs::path> path = plugin::Locate(wanted.name)) {
    const std::string version = InstalledVersion(*path);
    if (std::strtol(version.c_str(), nullptr, 10) >= kLeastMajor) {
      return plugin::Program{.path = *path, .version = version};
    }
  }
  return plugin::FindProgram(wanted);
}

FramaC::FramaC(const plugin::Host* host, fs::path program, std::map<uint32_t, int> sites)
    : host_(*host),
      program_(std::move(program)),
      extra_arguments_(
          absl::StrSplit(host->Option("extra-args"), absl::ByAnyChar(", "), absl::SkipEmpty())),
      sites_(std::move(sites)) {}

absl::StatusOr<bool> FramaC::Run(const Call& call) const {
  std::vector<std::string> arguments = {program_};
  // The user's flags may be for any plugin.
  if (extra_arguments_.empty()) {
    arguments.insert(arguments.end(), {"-no-autoload-plugins", "-load-module", call.modules});
  }
  for (const std::vector<std::string>& part :
       {{call.file},
        call.tuning,
        extra_arguments_,
        call.semantics,
        {"-machdep", "gcc_x86_64", "-no-warn-unsigned-overflow", "-no-warn-signed-downcast",
         "-no-warn-unsigned-downcast", "-no-warn-right-shift-negative", "-warn-special-float",
         "none", "-no-tty"}}) {
    arguments.insert(arguments.end(), part.begin(), part.end());
  }

  std::string line;
  std::string complaint;
  const auto on_output = [&](absl::string_view piece) {
    for (const char c : piece) {
      if (c != '\n') {
        if (line.size() < kLongestLine) line += c;
        continue;
      }
      // A long message starts on the line after its heading.
      if (complaint.empty() ? IsComplaint(line) : absl::EndsWith(complaint, ":")) {
        absl::StrAppend(&complaint, complaint.empty() ? "" : " ", absl::StripAsciiWhitespace(line));
      }
      call.on_line(std::exchange(line, ""));
    }
  };
  const auto keep_going = [&] {
    return std::ranges::any_of(call.labels, [&](uint32_t label) { return host_.IsOpen(label); });
  };
  // Frama-C takes its current folder from PWD, and then splits the paths of sources at commas.
  std::vector<std::string> environment = call.environment;
  environment.insert(environment.end(), {"PWD=/proc/self/cwd", "TMPDIR=/proc/self/cwd"});
  const absl::StatusOr<plugin::Finished> finished =
      plugin::RunProgram(host_, {.arguments = arguments, .environment = environment},
                         {.on_output = on_output, .keep_going = keep_going});
  if (!finished.ok()) return finished.status();
  if (!finished->exit.has_value()) return false;
  if (!finished->succeeded()) return plugin::Failure("frama-c", *finished, complaint);
  return true;
}

std::vector<uint32_t> FramaC::OpenLabels() const {
  std::vector<uint32_t> labels;
  for (const auto& [label, sites] : sites_) {
    if (host_.IsOpen(label)) labels.push_back(label);
  }
  return labels;
}

void FramaC::Prove(uint32_t label, absl::string_view by) {
  if (sites_.erase(label) == 0 || !host_.IsOpen(label)) return;
  std::vector<std::string> assumptions = plugin::CommonAssumptions(host_.code());
  if (!extra_arguments_.empty()) {
    assumptions.push_back("Frama-C is sound with " + absl::StrJoin(extra_arguments_, " "));
  }
  host_.Log(SC_LOG_DEBUG, absl::StrCat(by, " proved label ", label));
  host_.OfferProof(label, assumptions);
}

}  // namespace seacoral::luncov
