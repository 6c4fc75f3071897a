// An analyzer on the C++ helper, which uses the host's services for C and then throws.
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "absl/strings/match.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral::plugin {
namespace {

class Wrapped : public Analyzer {
 public:
  Description Describe() const override {
    return {.name = PLUGIN_NAME,
            .capabilities = SC_MAKES_TESTS | SC_TAKES_SEEDS,
            .options = {{"mark", SC_OPTION_TEXT, "", "Text for the header."}}};
  }

  absl::StatusOr<Ending> Run(const Host& host) override {
    const auto flat = host.ToFlat(host.NextSeed().value_or(pb::CInputs()));
    if (!flat.ok()) return flat.status();
    const auto again = host.FromFlat(*flat);
    if (!again.ok()) return again.status();
    if (absl::StrContains(*flat, '\5') && host.ToFlat(*again) == flat) {
      host.Log(SC_LOG_INFO, "the seed survives its flat form");
    }

    const std::string mark = host.Option("mark");
    const auto files = host.Compile({.product = SC_BUILD_SOURCE, .header = "/* " + mark + " */\n"});
    if (!files.ok()) return files.status();
    std::ostringstream source;
    source << std::ifstream(files->front()).rdbuf();
    if (absl::StrContains(source.str(), mark)) {
      host.Log(SC_LOG_INFO, "the source holds " + mark);
    }

    if (const absl::Status offered = host.OfferFlat(""); !offered.ok()) return offered;
    throw std::runtime_error("thrown on purpose");
  }
};

}  // namespace
}  // namespace seacoral::plugin

SEACORAL_EXPORT_ANALYZER(seacoral::plugin::Wrapped)
