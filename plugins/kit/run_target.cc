#include "seacoral/kit/run_target.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "seacoral/kit/program.h"
#include "seacoral/kit/target/exchange.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::plugin {
namespace {

constexpr char kBackendHeader[] =
#include "embedded/backend.h.inc"
    ;

constexpr uint32_t kMemoryMb = 2560;
constexpr absl::Duration kPollPeriod = absl::Milliseconds(3);

// One unit's search.
class Session {
 public:
  Session(const Host& host, const Target& target, sc_fuzz_exchange* exchange, int descriptor)
      : host_(host), target_(target), exchange_(*exchange), descriptor_(descriptor) {}

  absl::Status Run() {
    Build build = target_.build;
    build.header += kBackendHeader;
    build.link_flags.insert(
        build.link_flags.begin(),
        host_.plugin_folder() / target_.name /
            absl::StrCat("target", BuildSuffix(host_.code().model.target), ".o"));
    const absl::StatusOr<std::vector<std::filesystem::path>> built = host_.Compile(build);
    if (!built.ok()) return built.status();
    std::vector<std::string> arguments = target_.arguments;
    arguments.insert(arguments.begin(), built->front());
    exchange_.seed = target_.seed;
    exchange_.max_runs = std::max<int64_t>(host_.IntegerOption("runs"), 0);
    exchange_.run_seconds =
        target_.run_seconds > 0 ? target_.run_seconds : host_.code().test_timeout;
    const absl::Cleanup explain = [&] { Explain(); };
    return target_.companion.arguments.empty() ? Search(arguments) : SearchWithCompanion(arguments);
  }

 private:
  absl::Status SearchWithCompanion(const std::vector<std::string>& arguments) {
    Command command = target_.companion;
    command.channel = descriptor_;
    absl::StatusOr<Finished> finished;
    std::jthread watcher([&](const std::stop_token& stop) {
      finished = RunProgram(host_, command, {.keep_going = [&] { return !stop.stop_requested(); }});
      is_alone_ = true;
    });
    absl::Status status = Search(arguments);
    watcher.request_stop();
    watcher.join();
    if (!finished.ok()) return finished.status();
    if (!finished->exit.has_value()) return status;
    return Failure(std::filesystem::path(command.arguments[0]).filename().string(), *finished);
  }

  bool ShouldStop() const { return host_.ShouldStop() || is_alone_; }

  absl::Status Search(const std::vector<std::string>& arguments) {
    // The target forks anew after a crash by itself. This is for when it outgrows its memory.
    while (exchange_.finished == 0 && !ShouldStop()) {
      const uint64_t runs_before = exchange_.runs;
      if (absl::Status status = RunOnce(arguments); !status.ok()) return status;
      if (exchange_.runs == runs_before && exchange_.finished == 0 && !ShouldStop()) {
        return absl::InternalError("the fuzz target ends before its first run");
      }
    }
    return absl::OkStatus();
  }

  absl::Status RunOnce(const std::vector<std::string>& arguments) {
    SendNews();
    absl::StatusOr<Child> child = host_.Start({.arguments = arguments,
                                               .channel = descriptor_,
                                               .memory_mb = kMemoryMb,
                                               .contained = true,
                                               .guards_signals = true});
    if (!child.ok()) return child.status();
    for (bool ended = false; !ended && !ShouldStop();) {
      if (host_.WaitNews(kPollPeriod)) SendNews();
      ended = child->Wait(absl::ZeroDuration()).has_value();
      if (exchange_.runs > 0 && !std::exchange(ready_, true)) host_.Ready();
      ForwardOffers();
    }
    return absl::OkStatus();
  }

  void SendNews() {
    for (int label = 1; label <= host_.unit().labels_size(); ++label) {
      exchange_.labels[label].decided = host_.IsOpen(label) ? 0 : 1;
      exchange_.labels[label].needs_fault = host_.unit().labels(label - 1).needs_fault() ? 1 : 0;
    }
    while (const std::optional<pb::CInputs> seed = host_.NextSeed()) {
      const absl::StatusOr<std::string> flat = host_.ToFlat(*seed);
      if (flat.ok()) {
        fuzz_append(&exchange_.seeds, flat->data(), {static_cast<uint32_t>(flat->size()), 0});
      }
    }
    while (const std::optional<KnownFinding> finding = host_.NextFinding()) {
      if (finding->tag - 1 >= FUZZ_MAX_FAULTS || finding->grade == pb::PRECONDITION) continue;
      exchange_.faults[finding->tag - 1].settled = 1;
    }
  }

  void ForwardOffers() {
    sc_fuzz_entry entry = {};
    while (const unsigned char* flat = fuzz_next(&exchange_.offers, &offers_read_, &entry)) {
      const absl::Status offered =
          host_.OfferFlat({reinterpret_cast<const char*>(flat), entry.size}, entry.tag);
      if (!offered.ok()) host_.Log(SC_LOG_DEBUG, offered.ToString());
    }
  }

  void Explain() const {
    const InputModel& model = host_.code().model;
    const std::array<std::pair<const char*, const Bound*>, SC_BOUND_COUNT> bounds = {
        {{"max-ptr-array-length", &model.array_length},
         {"max-cstring-length", &model.string_length},
         {"max-non-nil-ptr-depth", &model.depth}}};
    std::vector<std::string> keys = {exchange_.finished != 0 ? target_.name + ".runs" : "run.time"};
    for (size_t i = 0; i < bounds.size(); ++i) {
      if (bounds[i].second->fixed && exchange_.pressed[i] != 0) {
        keys.emplace_back(bounds[i].first);
      }
    }
    host_.Log(SC_LOG_INFO,
              absl::StrCat(exchange_.runs, " runs in ", exchange_.forks, " processes"));
    host_.Explain(0, exchange_.finished == FUZZ_GAVE_UP
                         ? target_.if_it_gives_up
                         : absl::StrCat("no input that was tried covers it; raise ",
                                        absl::StrJoin(keys, " or ")));
  }

  const Host& host_;
  const Target& target_;
  sc_fuzz_exchange& exchange_;
  const int descriptor_;
  uint64_t offers_read_ = 0;
  bool ready_ = false;
  std::atomic<bool> is_alone_ = false;  // Its companion has ended.
};

}  // namespace

absl::StatusOr<Ending> RunTarget(const Host& host, const Target& target) {
  if (host.unit().labels_size() + 2 > FUZZ_MAX_LABELS) {
    return absl::OutOfRangeError("the unit has more labels than a target can follow");
  }
  const int descriptor = memfd_create("seacoral-target", MFD_CLOEXEC);
  const absl::Cleanup close_descriptor = [&] { close(descriptor); };
  void* memory = ftruncate(descriptor, sizeof(sc_fuzz_exchange)) == 0
                     ? mmap(nullptr, sizeof(sc_fuzz_exchange), PROT_READ | PROT_WRITE, MAP_SHARED,
                            descriptor, 0)
                     : MAP_FAILED;
  if (memory == MAP_FAILED) {
    return absl::ErrnoToStatus(errno, "cannot share memory with the target");
  }
  const absl::Cleanup unmap = [&] { munmap(memory, sizeof(sc_fuzz_exchange)); };
  const absl::Status status =
      Session(host, target, static_cast<sc_fuzz_exchange*>(memory), descriptor).Run();
  if (!status.ok()) return status;
  return Ending::kFinished;
}

}  // namespace seacoral::plugin
