// The cbmc analyzer: tests, faults and proofs from the bounded model checker CBMC.
#include <cstdint>
#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "cbmc/search.h"
#include "seacoral/kit/decline.h"
#include "seacoral/kit/program.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral::cbmc {
namespace {

absl::StatusOr<plugin::Program> FindCbmc() {
  return plugin::FindProgram(
      {.name = "cbmc",
       .version_flags = {"--version"},
       .least_major = 6,
       .how_to_get = "run `make extras` where you built SeaCoral, or install CBMC 6"});
}

class Cbmc : public plugin::Analyzer {
 public:
  plugin::Description Describe() const override {
    return {
        .name = "cbmc",
        .version = SEACORAL_VERSION,
        .summary = "bounded model checking with CBMC",
        .capabilities = SC_MAKES_TESTS | SC_PROVES | SC_IS_COSTLY | SC_CAN_PAUSE,
        .technique = "model-checking",
        .strengths = {"!loop"},
        .options = {{"mode", SC_OPTION_TEXT, "cover",
                     "How labels are put to CBMC: cover, assert or clabel."},
                    {"unwind", SC_OPTION_INTEGER, "0",
                     "How often to unwind each loop and recursion; 0 deepens while time lasts."},
                    {"timeout", SC_OPTION_NUMBER, "0",
                     "Seconds for this analyzer; 0 sets no limit of its own."}}};
  }

  absl::Status Check() const override { return Found().status(); }

  std::string Program() const override {
    return Found().ok() ? absl::StrCat(Found()->path.string(), " ", Found()->version) : "";
  }

  absl::StatusOr<plugin::Ending> Run(const plugin::Host& host) override {
    const std::map<std::string, Task> modes = {
        {"cover", Task::kCover}, {"assert", Task::kAssert}, {"clabel", Task::kClabel}};
    const auto mode = modes.find(host.Option("mode"));
    if (mode == modes.end()) {
      return absl::InvalidArgumentError(absl::StrCat("cbmc.mode: `", host.Option("mode"),
                                                     "' is none of cover, assert and clabel"));
    }
    const int64_t unwind = host.IntegerOption("unwind");
    if (unwind < 0 || unwind > INT32_MAX) {
      return absl::InvalidArgumentError(
          absl::StrCat("cbmc.unwind: ", unwind, " is not between 0 and ", INT32_MAX));
    }
    if (!Found().ok()) return Found().status();
    // CBMC's own 16-bit machine has other pointers and doubles than the unit's layout.
    if (host.code().model.target.int_size == 2) return plugin::Decline(host, "cbmc");
    const absl::Status status = Search(
        host,
        {.program = Found()->path, .mode = mode->second, .unwind = static_cast<uint32_t>(unwind)});
    if (!status.ok()) return status;
    return plugin::Ending::kFinished;
  }

 private:
  const absl::StatusOr<plugin::Program>& Found() const {
    if (!found_.has_value()) found_ = FindCbmc();
    return *found_;
  }

  mutable std::optional<absl::StatusOr<plugin::Program>> found_;
};

}  // namespace
}  // namespace seacoral::cbmc

SEACORAL_EXPORT_ANALYZER(seacoral::cbmc::Cbmc)
