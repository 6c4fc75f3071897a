// The coral analyzer: builds the unit with a probe on each comparison, and with a search that
// minimizes the distance between their operands.
#include <filesystem>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "seacoral/kit/run_target.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral {
namespace {

constexpr double kRunSeconds = 0.1;

// Optimizing would cost more time than it saves: most of a run is spent in the probes.
plugin::Build Build(const plugin::Host& host) {
  const std::filesystem::path pass = host.plugin_folder() / "coral/probe_pass.so";
  // The host caches objects by their flags, and another version of the pass makes other objects.
  std::error_code error;
  const auto version = std::filesystem::last_write_time(pass, error).time_since_epoch().count();
  return {.compile_flags = {"-O0", "-g0", "-fpass-plugin=" + pass.string(),
                            absl::StrCat("-DSC_PROBE_PASS=", version)}};
}

class Coral : public plugin::Analyzer {
 public:
  plugin::Description Describe() const override {
    return {.name = "coral",
            .version = SEACORAL_VERSION,
            .summary = "numerical search for floating-point code, by branch distance",
            .capabilities = SC_MAKES_TESTS | SC_TAKES_SEEDS | SC_IS_COSTLY | SC_CAN_PAUSE,
            .technique = "numeric-search",
            .strengths = {"float"},
            .options = {
                {"timeout", SC_OPTION_NUMBER, "0",
                 "Seconds for this analyzer; 0 sets no limit of its own."},
                {"runs", SC_OPTION_INTEGER, "0", "Stop after this many runs; 0 sets no limit."}}};
  }

  absl::StatusOr<plugin::Ending> Run(const plugin::Host& host) override {
    return plugin::RunTarget(
        host, {.name = "coral",
               .build = Build(host),
               .seed = host.seed(),
               .run_seconds = kRunSeconds,
               .if_it_gives_up = "no input that was tried covers it, and coral soon leaves code "
                                 "without floating point; add other analyzers to run.tools"});
  }
};

}  // namespace
}  // namespace seacoral

SEACORAL_EXPORT_ANALYZER(seacoral::Coral)
