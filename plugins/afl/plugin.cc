// The afl analyzer: afl-fuzz chooses the inputs, and a target of the kit runs them.
#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

#include "absl/strings/str_cat.h"
#include "seacoral/kit/program.h"
#include "seacoral/kit/run_target.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr size_t kRoomToGrow = 64;  // Bytes for the blocks of a first input.

absl::StatusOr<plugin::Program> FindAfl() {
  return plugin::FindProgram({.name = "afl-fuzz",
                              .version_flags = {"-h"},
                              .version_prefix = "afl-fuzz++",
                              .least_major = 4,
                              .how_to_get = "install the package afl++",
                              .ignores_status = true});
}

// Zeros give null pointers and empty arrays, and ones give blocks.
absl::Status WriteFirstInputs(const plugin::Host& host, const fs::path& folder) {
  const size_t smallest = std::max<size_t>(host.ToFlat({}).value_or("").size(), 1);
  fs::create_directories(folder);
  for (const int byte : {0, 1}) {
    const size_t size = smallest + (byte == 0 ? 0 : kRoomToGrow);
    if (!(std::ofstream(folder / absl::StrCat(byte)) << std::string(size, byte) << std::flush))
      return absl::UnavailableError("cannot write to " + folder.string());
  }
  return absl::OkStatus();
}

plugin::Command Fuzzer(const plugin::Host& host, const fs::path& program) {
  const fs::path parts = host.plugin_folder() / "afl";
  // A search is short, so no input should keep it long: that is the schedule `explore`.
  // The target keeps the time of a run, and the host may suspend all of them for long.
  plugin::Command command = {
      .arguments = {program, "-i", "first", "-o", "queue", "-t", "100000000", "-p", "explore", "-s",
                    absl::StrCat(host.seed() % INT32_MAX), "--", parts / "relay"},
      .environment = {"AFL_CUSTOM_MUTATOR_LIBRARY=" + (parts / "mutator.so").string(),
                      "AFL_TMPDIR=" + host.scratch_folder().string()}};
  for (const char* name :
       {"AFL_DISABLE_TRIM", "AFL_FAST_CAL", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES",
        "AFL_NO_AFFINITY", "AFL_IGNORE_UNKNOWN_ENVS", "AFL_NO_UI", "AFL_SKIP_BIN_CHECK",
        "AFL_SKIP_CPUFREQ"}) {
    command.environment.push_back(absl::StrCat(name, "=1"));
  }
  return command;
}

// afl-fuzz, the relay and the target take turns, and waking another core costs more than a run
// does. Children inherit this.
void KeepToOneCore() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(sched_getcpu(), &cores);
  sched_setaffinity(0, sizeof cores, &cores);
}

class Afl : public plugin::Analyzer {
 public:
  plugin::Description Describe() const override {
    return {
        .name = "afl",
        .version = SEACORAL_VERSION,
        .summary = "coverage-guided fuzzing with AFL++",
        .capabilities = SC_MAKES_TESTS | SC_TAKES_SEEDS | SC_CAN_PAUSE | SC_ONLY_IF_NAMED,
        .technique = "fuzzing",
        .options = {{"timeout", SC_OPTION_NUMBER, "0",
                     "Seconds for this analyzer; 0 sets no limit of its own."},
                    {"runs", SC_OPTION_INTEGER, "0", "Stop after this many runs; 0 sets no limit."},
                    {"micro-timeout", SC_OPTION_NUMBER, "0.1",
                     "Seconds after which the fuzzer gives up one run."}}};
  }

  absl::Status Check() const override { return FindAfl().status(); }

  std::string Program() const override {
    const absl::StatusOr<plugin::Program> found = FindAfl();
    return found.ok() ? "AFL++ " + found->version : "";
  }

  absl::StatusOr<plugin::Ending> Run(const plugin::Host& host) override {
    const absl::StatusOr<plugin::Program> found = FindAfl();
    if (!found.ok()) return found.status();
    const absl::Status written = WriteFirstInputs(host, host.scratch_folder() / "first");
    if (!written.ok()) return written;
    KeepToOneCore();
    return plugin::RunTarget(
        host,
        {.name = "afl",
         .build = {.compile_flags = {"-O0", "-g0", "-fsanitize-coverage=trace-pc-guard,trace-cmp"}},
         .seed = host.seed(),
         .run_seconds = host.NumberOption("micro-timeout"),
         .companion = Fuzzer(host, found->path)});
  }
};

}  // namespace
}  // namespace seacoral

SEACORAL_EXPORT_ANALYZER(seacoral::Afl)
