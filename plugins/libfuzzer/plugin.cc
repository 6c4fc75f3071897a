// The libfuzzer analyzer: builds the unit into a fuzz target.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "seacoral/kit/run_target.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral {
namespace {

constexpr char kFeedbackHooks[] =
#include "embedded/feedback_hooks.h.inc"
    ;

constexpr size_t kRoomToGrow = 1 << 18;  // Bytes that a test may have beyond the smallest.
constexpr int kMostOptimizedSites = 150;

// Optimizing instrumented code triples the build, and gains little, as the hooks take most of a
// run.
bool IsWorthOptimizing(const UnitCode& unit) {
  int sites = 0;
  for (const CSource& source : unit.sources) sites += source.site_labels.size();
  return sites <= kMostOptimizedSites;
}

plugin::Build Build(const plugin::Host& host) {
  plugin::Build build = {
      .header = kFeedbackHooks,
      .compile_flags = {IsWorthOptimizing(host.code()) ? "-O1" : "-O0", "-g0"},
      .link_flags = {"-fsanitize=fuzzer", "-Wl,--wrap=__sanitizer_cov_trace_switch"}};
  if (host.BoolOption("labels-only")) return build;
  // A deep stack would count as a feature, and so draw the search into runaway recursion.
  build.compile_flags.insert(build.compile_flags.end(),
                             {"-fsanitize=fuzzer-no-link", "-fno-sanitize-coverage=stack-depth"});
  if (!host.BoolOption("use-cmp")) {
    build.compile_flags.emplace_back("-fno-sanitize-coverage=trace-cmp");
  }
  return build;
}

std::vector<std::string> Arguments(const plugin::Host& host) {
  const size_t smallest = host.ToFlat({}).value_or("").size();
  std::vector<std::string> arguments = {
      absl::StrCat("-max_len=", (2 * smallest) + kRoomToGrow),
      absl::StrCat("-use_counters=", host.BoolOption("use-counters") ? 1 : 0),
      absl::StrCat("-use_cmp=", host.BoolOption("use-cmp") ? 1 : 0),
      "-purge_allocator_interval=-1"};
  if (host.BoolOption("labels-only")) arguments.emplace_back("-use_value_profile=0");
  // The native runtime deals with faults, time and memory, and carries on where libFuzzer stops.
  for (const char* flag :
       {"handle_segv", "handle_bus", "handle_abrt", "handle_ill", "handle_fpe", "handle_xfsz",
        "timeout", "rss_limit_mb", "malloc_limit_mb", "detect_leaks", "len_control", "entropic",
        "verbosity", "print_funcs", "reload"}) {
    arguments.push_back(absl::StrCat("-", flag, "=0"));
  }
  return arguments;
}

class LibFuzzer : public plugin::Analyzer {
 public:
  plugin::Description Describe() const override {
    return {.name = "libfuzzer",
            .version = SEACORAL_VERSION,
            .summary = "coverage-guided fuzzing with LLVM's libFuzzer",
            .capabilities = SC_MAKES_TESTS | SC_TAKES_SEEDS | SC_CAN_PAUSE,
            .technique = "fuzzing",
            .options = {
                {"timeout", SC_OPTION_NUMBER, "0",
                 "Seconds for this analyzer; 0 sets no limit of its own."},
                {"runs", SC_OPTION_INTEGER, "0", "Stop after this many runs; 0 sets no limit."},
                {"seed", SC_OPTION_INTEGER, "0",
                 "Seed of its random choices; 0 takes it from run.seed."},
                {"use-cmp", SC_OPTION_BOOL, "true", "Let libFuzzer learn values from comparisons."},
                {"use-counters", SC_OPTION_BOOL, "true",
                 "Keep inputs that repeat code a new number of times."},
                {"labels-only", SC_OPTION_BOOL, "false",
                 "Take feedback from labels alone, not from edges too."},
                {"micro-timeout", SC_OPTION_NUMBER, "0.1",
                 "Seconds after which the fuzzer gives up one run."},
                // Without help text, an option is accepted with a notice.
                {"triage-timeout", SC_OPTION_TEXT, "", ""},
                {"init-corpus-size", SC_OPTION_TEXT, "", ""},
                {"init-corpus-with-uniform-bytes", SC_OPTION_TEXT, "", ""},
                {"init-corpus-with-nulls", SC_OPTION_TEXT, "", ""},
                {"max-starvation-time", SC_OPTION_TEXT, "", ""}}};
  }

  absl::StatusOr<plugin::Ending> Run(const plugin::Host& host) override {
    const int64_t seed = host.IntegerOption("seed");
    return plugin::RunTarget(host, {.name = "libfuzzer",
                                    .build = Build(host),
                                    .arguments = Arguments(host),
                                    .seed = seed != 0 ? seed : host.seed(),
                                    .run_seconds = host.NumberOption("micro-timeout")});
  }
};

}  // namespace
}  // namespace seacoral

SEACORAL_EXPORT_ANALYZER(seacoral::LibFuzzer)
