// The symex analyzer: connects the engine to the campaign.
#include <poll.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "absl/strings/str_cat.h"
#include "code/build.h"
#include "engine/explorer.h"
#include "engine/library.h"
#include "seacoral/kit/assumptions.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/wire.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral::symex {
namespace {

class HostClient : public Client {
 public:
  explicit HostClient(const plugin::Host& host) : host_(host) {}

  bool ShouldStop() override { return host_.ShouldStop(); }
  bool IsOpen(uint32_t label) override { return host_.IsOpen(label); }
  bool NeedsFault(uint32_t label) override {
    return host_.unit().labels(static_cast<int>(label) - 1).needs_fault();
  }
  bool WaitNews(absl::Duration patience) override { return host_.WaitNews(patience); }
  std::optional<TestInputs> NextSeed() override {
    const std::optional<pb::CInputs> seed = host_.NextSeed();
    return seed ? std::optional(ReadInputs(*seed)) : std::nullopt;
  }

  bool ExpectsSeeds() override { return may_wait && host_.ExpectsSeeds(); }

  std::optional<uint64_t> NextSettledTag() override {
    while (const std::optional<plugin::KnownFinding> finding = host_.NextFinding()) {
      if (finding->tag != 0 && finding->grade != pb::PRECONDITION) return finding->tag;
    }
    return std::nullopt;
  }

  void Offer(const TestInputs& test, uint64_t tag) override {
    host_.OfferTest(ToMessage(test), tag);
  }
  void Explain(uint32_t label, const std::string& reason) override { host_.Explain(label, reason); }

  void Prove(uint32_t label) override {
    std::vector<std::string> assumptions = plugin::CommonAssumptions(host_.code());
    assumptions.emplace_back("input pointers are equal, or point into objects that do not overlap");
    host_.OfferProof(label, assumptions);
  }

  bool may_wait = true;

 private:
  const plugin::Host& host_;
};

// For the search that makes earlier calls, which only finds tests.
class SetUpClient : public HostClient {
 public:
  using HostClient::HostClient;

  std::optional<TestInputs> NextSeed() override { return std::nullopt; }
  bool ExpectsSeeds() override { return false; }
  std::optional<uint64_t> NextSettledTag() override { return std::nullopt; }
  void Offer(const TestInputs& test, uint64_t /*tag*/) override { HostClient::Offer(test, 0); }
  void Explain(uint32_t /*label*/, const std::string& /*reason*/) override {}
  void Prove(uint32_t /*label*/) override {}
};

// The search with earlier calls gets a third of the turns, until it has had its most.
constexpr uint64_t kSetUpTurns = 100;
constexpr int kMostSetUpRounds = 40;

std::string Summary(const SolverCounts& counts) {
  return absl::StrCat(counts.questions, " queries; ", counts.to_z3, " of them took Z3 ",
                      absl::FormatDuration(absl::Trunc(counts.in_z3, absl::Milliseconds(1))),
                      ", and ", counts.timed_out, " timed out");
}

std::string Summary(const Explorer& explorer) {
  const World& world = explorer.world();
  return absl::StrCat(world.steps, " instructions, ", world.merged, " merges, ",
                      Summary(world.solver.counts()),
                      ". Induction: ", Summary(explorer.induction_counts()));
}

class Symex : public plugin::Analyzer {
 public:
  plugin::Description Describe() const override {
    return {.name = "symex",
            .version = SEACORAL_VERSION,
            .summary = "symbolic execution of LLVM IR with Z3",
            .capabilities = SC_MAKES_TESTS | SC_PROVES | SC_TAKES_SEEDS | SC_CAN_PAUSE,
            .technique = "symbolic-execution",
            .options = {{"timeout", SC_OPTION_NUMBER, "0",
                         "Seconds for this analyzer; 0 sets no limit of its own."},
                        {"queries", SC_OPTION_INTEGER, "0",
                         "Stop after this many solver queries; 0 sets no limit."},
                        {"max-memory", SC_OPTION_INTEGER, "1024",
                         "Megabytes, past which it drops paths and their proofs."},
                        {"merge", SC_OPTION_BOOL, "true",
                         "Merge paths where branches would multiply them."}}};
  }

  absl::StatusOr<plugin::Ending> Run(const plugin::Host& host) override {
    const auto bitcode = host.Compile(BitcodeBuild(host.code()));
    if (!bitcode.ok()) return bitcode.status();
    const auto load = [&](bool with_set_up) {
      return LoadCode(host.code(), *bitcode,
                      host.plugin_folder() /
                          absl::StrCat("symex/libc", BuildSuffix(host.code().model.target), ".bc"),
                      IsLibraryModelled, with_set_up);
    };
    const absl::StatusOr<Code> code = load(false);
    if (!code.ok()) return code.status();

    HostClient client(host);
    const auto count = [&](const char* name) {
      return static_cast<uint64_t>(std::max<int64_t>(host.IntegerOption(name), 0));
    };
    const Explorer::Options options = {.seed = host.seed(),
                                       .max_queries = count("queries"),
                                       .max_memory_mb = count("max-memory"),
                                       .merge = host.BoolOption("merge")};
    const int labels = host.unit().labels_size();
    // Never destroyed: the worker ends with this call, and freeing a large search takes seconds.
    explorer_ = new Explorer(host.code(), *code, labels, &client, options);
    const std::jthread interrupter([&](const std::stop_token& done) {
      constexpr int kPollMs = 10;
      for (pollfd stop = {host.stop_descriptor(), POLLIN, 0}; !done.stop_requested();) {
        if (poll(&stop, 1, kPollMs) <= 0) continue;
        if (Explorer* other = set_up_explorer_) other->Interrupt();
        return explorer_->Interrupt();
      }
    });
    host.Explain(0, absl::StrCat("symex had not followed every path to it; raise ",
                                 count("queries") > 0 ? "symex.queries" : "run.time"));
    host.Ready();
    SetUpClient set_up_client(host);
    absl::StatusOr<Code> set_up_code;
    std::optional<bool> is_exhausted;
    client.may_wait = false;
    for (int round = 0; round < kMostSetUpRounds && !host.code().model.calls.empty(); ++round) {
      if (!is_exhausted.value_or(false)) is_exhausted = explorer_->Explore(2 * kSetUpTurns);
      if (explorer_->world().ledger.open().none() || host.ShouldStop()) break;
      if (round == 0) {
        set_up_code = load(true);
        if (!set_up_code.ok()) return set_up_code.status();
        set_up_explorer_ = new Explorer(host.code(), *set_up_code, labels, &set_up_client, options);
      }
      if (set_up_explorer_.load()->Explore(kSetUpTurns).has_value()) break;
    }
    client.may_wait = true;
    if (!is_exhausted.value_or(false)) is_exhausted = explorer_->Explore();
    host.Log(SC_LOG_INFO, Summary(*explorer_));
    return *is_exhausted ? plugin::Ending::kExhausted : plugin::Ending::kFinished;
  }

 private:
  Explorer* explorer_ = nullptr;
  std::atomic<Explorer*> set_up_explorer_ = nullptr;
};

}  // namespace
}  // namespace seacoral::symex

SEACORAL_EXPORT_ANALYZER(seacoral::symex::Symex)
