// The luncov analyzer: rewrites the unit for Frama-C, and asks Eva and WP which labels are dead.
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "eva.h"
#include "exchange.h"
#include "seacoral/kit/ir/initializers.h"
#include "seacoral/kit/linker_names.h"
#include "seacoral/model/unit_code.h"
#include "wp.h"

namespace seacoral::luncov {
namespace {

constexpr char kBackendHeader[] =
#include "embedded/backend.h.inc"
    ;

struct Provers {
  bool eva = false;
  bool wp = false;
};

absl::StatusOr<Provers> ChosenProvers(const plugin::Host& host) {
  const std::vector<std::string> names =
      absl::StrSplit(host.Option("plugins"), ',', absl::SkipEmpty());
  if (names.empty()) return absl::InvalidArgumentError("luncov.plugins is empty; name eva or wp");
  Provers provers;
  for (const std::string& name : names) {
    const std::string word = absl::AsciiStrToLower(name);
    if (word != "eva" && word != "value" && word != "wp") {
      return absl::InvalidArgumentError(
          absl::StrCat("luncov.plugins has `", name, "', which is none of eva, value and wp"));
    }
    (word == "wp" ? provers.wp : provers.eva) = true;
  }
  return provers;
}

// Gives each label that may be proved, with its number of sites. Unimplemented says what bars all.
absl::StatusOr<std::map<uint32_t, int>> Lower(const plugin::Host& host) {
  const auto bitcode = host.Compile(
      {.product = SC_BUILD_BITCODE,
       .header = kBackendHeader + plugin::WeakenLinkerNames(host.code().model),
       .with_harness = false,
       .compile_flags = {"-O0", "-g", "-fno-stack-protector", plugin::kKeepMemsetCalls}});
  if (!bitcode.ok()) return bitcode.status();
  std::ofstream unit(host.scratch_folder() / kUnitFile, std::ios::binary);
  std::ofstream open(host.scratch_folder() / kOpenLabelsFile);
  for (const pb::Label& label : host.unit().labels()) {
    if (host.IsOpen(label.id())) open << label.id() << "\n";
  }
  if (!host.unit().SerializeToOstream(&unit) || !unit.flush() || !open.flush()) {
    return absl::UnavailableError("cannot write in " + host.scratch_folder().string());
  }

  plugin::Command command = {.arguments = {host.plugin_folder() / "luncov/lower"}};
  command.arguments.insert(command.arguments.end(), bitcode->begin(), bitcode->end());
  const absl::StatusOr<plugin::Finished> lowered = plugin::RunProgram(host, command);
  if (!lowered.ok()) return lowered.status();
  if (!lowered->exit.has_value()) return absl::CancelledError();
  if (lowered->exit->signal == 0 && lowered->exit->status == kRefused) {
    return absl::UnimplementedError(absl::StripAsciiWhitespace(lowered->tail));
  }
  if (!lowered->succeeded()) return plugin::Failure("rewriting the unit for Frama-C", *lowered);

  std::map<uint32_t, int> sites;
  std::ifstream listed(host.scratch_folder() / kSitesFile);
  for (uint32_t label = 0; listed >> label;) listed >> sites[label];
  return sites;
}

// One prover's failure costs its own help, and is an error only if no prover is left.
absl::Status Prove(Provers provers, FramaC& frama_c) {
  Wp wp(&frama_c);
  absl::Status failure;
  const auto attempt = [&](const char* name, bool& is_usable, const auto& prove) {
    if (!is_usable || frama_c.host().ShouldStop()) return;
    const absl::Status status = prove();
    if (status.ok() || absl::IsCancelled(status)) return;
    is_usable = false;
    if (provers.eva || provers.wp) {
      frama_c.host().Log(SC_LOG_WARNING,
                         absl::StrCat("going on without ", name, ": ", status.message()));
    } else {
      failure = status;
    }
  };
  for (const Effort effort : {Effort::kQuick, Effort::kThorough}) {
    attempt("Eva", provers.eva, [&] { return ProveWithEva(effort, frama_c); });
    attempt("WP", provers.wp, [&] { return wp.Prove(effort); });
  }
  return failure;
}

class Luncov : public plugin::Analyzer {
 public:
  plugin::Description Describe() const override {
    return {.name = "luncov",
            .version = SEACORAL_VERSION,
            .summary = "proofs for inputs of any size, by Frama-C's Eva and WP",
            .capabilities = SC_PROVES | SC_IS_COSTLY | SC_CAN_PAUSE,
            .technique = "static-proof",
            .options = {{"plugins", SC_OPTION_LIST, "eva,wp",
                         "Frama-C's provers to use: `eva` (also `value`) and `wp`."},
                        {"extra-args", SC_OPTION_LIST, "",
                         "Further arguments for Frama-C. Proofs list them as an assumption."},
                        {"timeout", SC_OPTION_NUMBER, "0",
                         "Seconds for this analyzer; 0 sets no limit of its own."}}};
  }

  absl::Status Check() const override { return Found().status(); }

  std::string Program() const override { return Found().ok() ? "Frama-C " + Found()->version : ""; }

  absl::StatusOr<plugin::Ending> Run(const plugin::Host& host) override {
    const absl::StatusOr<Provers> provers = ChosenProvers(host);
    if (!provers.ok()) return provers.status();
    if (!Found().ok()) return Found().status();
    absl::StatusOr<std::map<uint32_t, int>> sites = Lower(host);
    if (absl::IsUnimplemented(sites.status())) {
      const std::string reason =
          absl::StrCat(sites.status().message(), " is not modelled, so Frama-C can prove nothing");
      host.Log(SC_LOG_NOTICE, reason);
      host.Explain(0, reason);
      return plugin::Ending::kFinished;
    }
    if (!sites.ok()) return sites.status();

    host.Ready();
    host.Explain(0, "Frama-C had not finished; raise run.time or luncov.timeout");
    FramaC frama_c(&host, Found()->path, *std::move(sites));
    const absl::Status proved = Prove(*provers, frama_c);
    if (!host.ShouldStop()) {
      host.Explain(0, proved.ok() ? "no test met it, and Frama-C found no proof; an sc_assume may "
                                    "state what callers guarantee"
                                  : std::string(proved.message()));
    }
    if (!proved.ok()) return proved;
    return plugin::Ending::kFinished;
  }

 private:
  const absl::StatusOr<plugin::Program>& Found() const {
    if (!found_.has_value()) found_ = FindFramaC();
    return *found_;
  }

  mutable std::optional<absl::StatusOr<plugin::Program>> found_;
};

}  // namespace
}  // namespace seacoral::luncov

SEACORAL_EXPORT_ANALYZER(seacoral::luncov::Luncov)
