#include "klee/session.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "klee/bitcode.h"
#include "klee/exchange.h"
#include "klee/options.h"
#include "klee/output_folder.h"
#include "klee/seeds.h"
#include "seacoral/kit/program.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/harness.h"

namespace seacoral::klee {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t kMemoryMb = 2560;
constexpr int kMostCrashes = 3;
constexpr size_t kFramesOfAPlace = 3;  // The innermost may be in a library or in target/.
constexpr absl::Duration kFirstPatience = absl::Seconds(2);
constexpr absl::Duration kReplayPatience = absl::Milliseconds(100);

constexpr std::array kFixedFlags = {
    // Drops what the unit cannot reach, which may name symbols that nothing defines.
    "--optimize",
    // UBSan has these checks, and leaves out those that the user ignores.
    "--check-div-zero=false", "--check-overshift=false",
    // KLEE's own filter takes all errors in one library function for the same.
    "--emit-all-errors", "--external-calls=all", "--max-memory=1500",
    // Most forks on a shape have an earlier answer that fits, and Z3 takes milliseconds over each.
    "--cex-cache-try-all",
    // Without batches, no path gets to the end of a function with many branches.
    "--use-batching-search", "--batch-instructions=10000", "--batch-time=50ms",
    "--named-seed-matching", "--allow-seed-extension", "--always-output-seeds=false",
    // Statistics need file locks, which a contained process does not get.
    "--output-stats=false", "--output-source=false"};

// What target/labels.c calls for real.
constexpr std::array<absl::string_view, 4> kOwnCalls = {"close", "dup2", "pread", "pwrite"};

// The line that says why KLEE stopped, which a stack or a second complaint often follows.
absl::string_view Complaint(absl::string_view output) {
  absl::string_view last_error;
  for (const absl::string_view line : absl::StrSplit(output, '\n')) {
    if (absl::StartsWith(line, "LLVM ERROR") || absl::StrContains(line, ": Assertion")) return line;
    if (absl::StartsWith(line, "KLEE: ERROR")) last_error = line;
  }
  return last_error;
}

struct Limit {
  const char* key;
  const Bound& bound;
  unsigned growth;
};

class Session {
 public:
  Session(const plugin::Host& host, fs::path klee, Options options, std::vector<fs::path> bitcode)
      : host_(host),
        klee_(std::move(klee)),
        options_(std::move(options)),
        bitcode_(std::move(bitcode)),
        limits_({{{"max-ptr-array-length", model().array_length, 4},
                  {"max-cstring-length", model().string_length, 4},
                  {"max-non-nil-ptr-depth", model().depth, 2}}}) {
    settings_.handling = options_.handling;
    settings_.has_empty_blocks = model().empty_blocks ? 1 : 0;
    settings_.seeks_oracle_failures = host.code().seek_oracle_failures ? 1 : 0;
    settings_.ignores_oracle = std::ranges::count(host.code().ignored_kinds, "oracle-failure");
    for (size_t i = 0; i < limits_.size(); ++i) settings_.bounds[i] = limits_[i].bound.value;
  }

  absl::Status Run() {
    absl::Status status;
    for (int crashes = 0; !host_.ShouldStop(); ++round_) {
      status = RunRound();
      // The code under test can bring KLEE down, and another order of paths may get further.
      if (!status.ok() && (signs_.started == 0 || ++crashes == kMostCrashes)) break;
      if (!status.ok()) host_.Log(SC_LOG_INFO, std::string(status.message()));
      if (has_ended_ && (!IsAnyLeftOpen() || !MayGetFurther())) break;
      settings_ = Grown();
    }
    host_.Explain(0, status.ok() ? Reason() : std::string(status.message()));
    return status;
  }

 private:
  const InputModel& model() const { return host_.code().model; }

  unsigned Allowed(size_t bound, uint64_t wanted) const {
    const Bound& stated = limits_[bound].bound;
    const unsigned present = settings_.bounds[bound];
    return stated.fixed ? present
                        : std::max<uint64_t>(present, std::min<uint64_t>(wanted, stated.ceiling));
  }

  sc_klee_settings Grown() const {
    sc_klee_settings grown = settings_;
    grown.samples_floats |= signs_.drew_float;
    for (size_t i = 0; i < limits_.size(); ++i) {
      if (signs_.cut[i] != 0)
        grown.bounds[i] = Allowed(i, uint64_t{grown.bounds[i]} * limits_[i].growth);
    }
    return grown;
  }

  // Whether a new round would differ from this one.
  bool MayGetFurther() {
    const sc_klee_settings grown = Grown();
    return seeds_.Receive() || grown.samples_floats != settings_.samples_floats ||
           !std::ranges::equal(grown.bounds, settings_.bounds);
  }

  // Gives the host a moment to replay the last offers.
  bool IsAnyLeftOpen() const {
    int label = host_.unit().labels_size();
    do {
      while (label > 0 && !host_.IsOpen(label)) --label;
    } while (label > 0 && !host_.ShouldStop() && host_.WaitNews(kReplayPatience));
    return label > 0;
  }

  std::vector<std::string> Arguments() const {
    const int64_t patience_ms = absl::ToInt64Milliseconds(patience_);
    std::vector<std::string> arguments = {
        klee_, "--output-dir=out", absl::StrCat("--max-solver-time=", patience_ms, "ms"),
        absl::StrCat("--rng-initial-seed=", static_cast<uint32_t>(host_.seed() + round_))};
    arguments.insert(arguments.end(), kFixedFlags.begin(), kFixedFlags.end());
    arguments.insert(arguments.end(), options_.flags.begin(), options_.flags.end());
    // KLEE refuses a folder with no seed in it.
    if (settings_.has_seeds != 0) {
      arguments.insert(arguments.end(),
                       {"--seed-dir=seeds", absl::StrCat("--seed-time=", patience_ms / 2, "ms")});
    }
    for (const fs::path& file : bitcode_) {
      arguments.push_back((file == bitcode_.back() ? "" : "--link-llvm-lib=") + file.string());
    }
    return arguments;
  }

  absl::Status PlantSeeds(const fs::path& folder) {
    seeds_.Receive();
    const absl::StatusOr<size_t> count = seeds_.Write(folder / "seeds");
    if (!count.ok()) return count.status();
    settings_.has_seeds = *count > 0 ? 1 : 0;
    for (size_t i = 0; i < limits_.size(); ++i)
      settings_.bounds[i] = Allowed(i, seeds_.needed()[i]);
    host_.Log(SC_LOG_INFO,
              absl::StrCat("round ", round_ + 1, " starts from ", *count, " seeds, with bounds ",
                           absl::StrJoin(settings_.bounds, ", ")));
    return absl::OkStatus();
  }

  // Ends when KLEE does, or when it has stalled and a new round would differ.
  absl::Status RunRound() {
    const fs::path folder = host_.scratch_folder() / absl::StrCat("round-", round_ + 1);
    signs_ = {};
    has_ended_ = false;
    Exchange exchange(host_);
    if (absl::Status planted = PlantSeeds(folder); !planted.ok()) return planted;
    if (absl::Status opened = exchange.Open(settings_); !opened.ok()) return opened;

    size_t open = exchange.PublishLabels();
    absl::Time progress = absl::Now();
    const auto keep_going = [&] {
      signs_ = exchange.Signs();
      Collect(folder, /*is_running=*/true);
      const size_t was_open = std::exchange(open, exchange.PublishLabels());
      if (open < was_open || signs_.started == 0) progress = absl::Now();
      return open == 0 || absl::Now() - progress < patience_ || !MayGetFurther();
    };
    const absl::StatusOr<plugin::Finished> finished =
        plugin::RunProgram(host_,
                           {.arguments = Arguments(),
                            .directory = folder,
                            .channel = exchange.descriptor(),
                            .memory_mb = kMemoryMb,
                            .contained = true},
                           {.keep_going = keep_going});
    if (!finished.ok()) return finished.status();
    signs_ = exchange.Signs();
    Collect(folder, /*is_running=*/false);
    for (const std::string& name : ExternalCalls(folder / "out")) {
      if (std::ranges::count(kOwnCalls, name) > 0) continue;
      external_calls_.insert(absl::StartsWith(name, "__asm__") ? "inline assembly" : name);
    }
    host_.Log(SC_LOG_DEBUG, finished->tail);
    if (!finished->exit.has_value()) {
      patience_ *= 2;
      return absl::OkStatus();
    }
    has_ended_ = finished->succeeded() && signs_.started != 0;
    return has_ended_ ? absl::OkStatus()
                      : plugin::Failure("KLEE", *finished, Complaint(finished->tail));
  }

  void Collect(const fs::path& folder, bool is_running) {
    if (signs_.started != 0 && !std::exchange(is_ready_, true)) host_.Ready();
    for (const PathEnd& end : TakeTests(folder / "out", is_running)) {
      if (end.error.has_value() && !Note(*end.error)) continue;
      const absl::Status offered = host_.OfferFlat(end.flat);
      if (!offered.ok()) host_.Log(SC_LOG_DEBUG, offered.ToString());
      if (offered.ok() && !end.error.has_value()) seeds_.AddOwn(end.flat);
    }
  }

  // Whether it is worth a replay. A later test of one fault may have a worse grade.
  bool Note(PathError error) {
    if (error.is_limit && obstacle_.empty()) obstacle_ = error.message + PlaceInUnit(error);
    error.stack.resize(kFramesOfAPlace);
    error.stack.push_back(error.message);
    return sc_klee_is_due(++errors_[error.stack]) != 0;
  }

  std::string PlaceInUnit(const PathError& error) const {
    for (const std::string& frame : error.stack) {
      const std::string place = fs::path(frame).filename();
      if (!absl::StartsWith(place, bitcode_.back().stem().string())) return " at " + place;
    }
    return "";
  }

  std::string Reason() const {
    std::vector<std::string> causes;
    if (!obstacle_.empty()) causes.push_back("it gave up a path (" + obstacle_ + ")");
    if (signs_.drew_float != 0) causes.emplace_back("it tries only a few values of a float");
    if (!external_calls_.empty()) {
      causes.push_back("it tries one value of what is given to " +
                       absl::StrJoin(external_calls_, ", "));
    }
    std::vector<std::string> keys;
    if (!has_ended_)
      keys.emplace_back(host_.NumberOption("timeout") > 0 ? "klee.timeout" : "run.time");
    for (size_t i = 0; i < limits_.size(); ++i) {
      if (signs_.cut[i] != 0 && Grown().bounds[i] == settings_.bounds[i])
        keys.emplace_back(limits_[i].key);
    }
    causes.push_back(keys.empty() ? "it proves nothing, so add other analyzers to run.tools"
                                  : "raise " + absl::StrJoin(keys, " or "));
    return "KLEE found no input that covers it; " + absl::StrJoin(causes, "; ");
  }

  const plugin::Host& host_;
  const fs::path klee_;
  const Options options_;
  const std::vector<fs::path> bitcode_;
  const std::array<Limit, SC_BOUND_COUNT> limits_;
  Seeds seeds_{host_};
  sc_klee_settings settings_ = {};
  int round_ = 0;
  absl::Duration patience_ = kFirstPatience;
  bool is_ready_ = false;
  std::map<std::vector<std::string>, unsigned> errors_;  // How often each has been met.
  std::string obstacle_;                                 // The first thing that KLEE could not run.
  std::set<std::string> external_calls_;

  // Of the latest round.
  sc_klee_signs signs_ = {};
  bool has_ended_ = false;  // KLEE ran out of paths.
};

}  // namespace

absl::Status Search(const plugin::Host& host, const Tools& tools) {
  absl::StatusOr<Options> options = ReadOptions(host);
  if (!options.ok()) return options.status();
  absl::StatusOr<std::vector<fs::path>> bitcode = CompileUnit(host, tools.clang);
  if (!bitcode.ok()) return bitcode.status();
  return Session(host, tools.klee, *std::move(options), *std::move(bitcode)).Run();
}

}  // namespace seacoral::klee
