#include "lib/c/replay/runner.h"

#include <algorithm>

#include "lib/c/replay/contract_checker.h"
#include "lib/c/replay/observe.h"
#include "lib/c/unit/build.h"
#include "lib/c/unit/harness.h"
#include "lib/support/files.h"
#include "lib/support/parallel.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

uint32_t AddressCount(const InputModel& model) {
  return model.globals.size() + InputFunctions(model).size();
}

namespace fs = std::filesystem;

constexpr char kBackendHeader[] =
#include "embedded/replay_backend.h.inc"
    ;

constexpr uint32_t kMemoryMb = 3072;
constexpr uint64_t kNullPages = 1 << 16;
constexpr int64_t kSpareSteps = 20000;
// A twin counts edges instead of labels. It needs a limit, since a loop may test an unset value.
constexpr int64_t kEdgesPerLabel = 256;
constexpr int64_t kSpareEdges = 30'000'000;
constexpr int64_t kMutantStepFactor = 20;
constexpr int64_t kSpareMutantSteps = 200'000;
constexpr double kVariationSeconds = 0.25;
constexpr int kMostFrames = 16;
constexpr char kMovedImage[] = "-Wl,--image-base=0x76ABD000";

Command ServerCommand(const fs::path& executable, const fs::path& scratch, const char* options) {
  return {.arguments = {executable},
          .directory = scratch,
          .environment = {std::string("ASAN_OPTIONS=") + options},
          .memory_mb = kMemoryMb,
          .contained = true,
          .guards_signals = true};
}

// A 32-bit process has so few addresses that its second run must also lack most of its stack.
Command MovedCommand(const fs::path& executable, const fs::path& moved, const fs::path& scratch) {
  const bool is_relinked = !moved.empty() && moved != executable;
  Command command =
      ServerCommand(is_relinked ? moved : executable, scratch, "redzone=1024:malloc_fill_byte=193");
  if (is_relinked) command.environment.emplace_back("SC_SMALL_STACK=1");
  return command;
}

// Without optimization, every access and operation of the source is made, and so checked.
Build ReplayBuild(const UnitCode& unit) {
  return {.header = kBackendHeader,
          .compile_flags = {"-O0"},
          .link_flags = {RuntimeArchive(unit, "replay_server")}};
}

}  // namespace

bool Execution::used_null() const {
  // Just below zero is where container_of leads, and where UBSan looks before an indirect call.
  return fault.kind() == "invalid-memory-address" &&
         address.value_or(kNullPages) + kNullPages < 2 * kNullPages;
}

bool Execution::FailsAtPlaceOf(const Execution& other) const {
  return is_failure() && fault.file() == other.fault.file() && fault.line() == other.fault.line();
}

bool Execution::FailsLike(const Execution& other) const {
  return FailsAtPlaceOf(other) && fault.kind() == other.fault.kind() &&
         used_null() == other.used_null();
}

absl::StatusOr<std::unique_ptr<Runner>> Runner::Build(const CUnit& unit, const fs::path& cache,
                                                      const fs::path& scratch, int stop) {
  const seacoral::Build plain = ReplayBuild(unit.code);
  std::vector<seacoral::Build> builds = {plain};
  // A 32-bit executable does not move by itself, and a result that depends on an address must.
  if (!unit.code.triple.empty()) builds.emplace_back(plain).link_flags.emplace_back(kMovedImage);
  const size_t moved = builds.size() - 1;
  if (!std::ranges::all_of(unit.twin_texts, &std::string::empty)) {
    builds.emplace_back(plain).twin_texts = unit.twin_texts;
  }
  std::vector<absl::StatusOr<std::vector<fs::path>>> built(builds.size());
  ForEachInParallel(builds.size(), builds.size(),
                    [&](size_t i) { built[i] = BuildUnit(unit.code, builds[i], cache, stop); });
  SC_RETURN_IF_ERROR(built.front().status());
  SC_RETURN_IF_ERROR(built[moved].status());
  const uint32_t labels = unit.description.labels_size();
  auto runner = std::make_unique<Runner>(unit.code, labels, built.front()->front(), scratch,
                                         built[moved]->front());
  if (built.size() == moved + 1) return runner;
  // Code may insist on the very value that the twin changes, as with _Static_assert.
  if (absl::IsInvalidArgument(built.back().status())) {
    runner->twin_ = Twin::kFailed;
    return runner;
  }
  SC_RETURN_IF_ERROR(built.back().status());
  runner->twin_ = Twin::kBuilt;
  runner->twin_server_.emplace(
      ServerCommand(built.back()->front(), scratch / "twin", "redzone=256"), labels,
      AddressCount(unit.code.model));
  return runner;
}

absl::StatusOr<std::unique_ptr<Runner>> Runner::BuildForMutants(const CUnit& unit,
                                                                const fs::path& cache,
                                                                const fs::path& scratch, int stop) {
  seacoral::Build build = ReplayBuild(unit.code);
  // Edges count as steps, since a mutant may loop where there is no label.
  build.source_flags = {"-fno-sanitize=undefined", "-fno-sanitize-address-use-after-scope",
                        "-mllvm", "-asan-instrument-reads=0", "-fsanitize-coverage=trace-pc"};
  SC_ASSIGN_OR_RETURN(const std::vector<fs::path> built, BuildUnit(unit.code, build, cache, stop));
  auto runner =
      std::make_unique<Runner>(unit.code, unit.description.labels_size(), built.front(), scratch);
  runner->has_mutants_ = true;
  return runner;
}

// The two fill bytes are known to lib/c/runtime/memory.c.
Runner::Runner(const UnitCode& unit, uint32_t labels, const fs::path& executable,
               const fs::path& scratch, const fs::path& moved)
    : unit_(unit),
      labels_(labels),
      server_(ServerCommand(executable, scratch / "first", "redzone=256:malloc_fill_byte=190"),
              labels, AddressCount(unit.model)),
      moved_(MovedCommand(executable, moved, scratch / "second"), labels, AddressCount(unit.model)),
      symbols_(executable) {}

void Runner::Locate(const sc_reply& reply, pb::Finding* fault) {
  const sc_outcome& outcome = reply.outcome;
  const auto add = [&](const std::string& function, const fs::path& file, uint32_t line) {
    pb::Frame* frame = fault->add_stack();
    frame->set_function(function);
    frame->set_file(DisplayPath(file, unit_.project_dir));
    frame->set_line(line);
  };
  for (uint32_t i = 0; i < outcome.frame_count && fault->stack_size() < kMostFrames; ++i) {
    for (const Symbols::Frame& frame : symbols_.At(outcome.frames[i] - reply.image)) {
      add(frame.function, frame.file, frame.line);
    }
  }
  // With no frame in the user's code, as for an oracle or a wrecked stack, blame the entry point.
  if (fault->stack().empty()) add(unit_.entry.name, unit_.entry.file, unit_.entry.line);
  fault->set_file(fault->stack(0).file());
  fault->set_line(fault->stack(0).line());
}

ReplayServer::Request Runner::RequestFor(const Instance& instance, const Mode& mode) const {
  ReplayServer::Request request = {.flat = instance.flat,
                                   .treatments = mode.treatments,
                                   .steps = INT64_MAX,
                                   .seconds = unit_.test_timeout,
                                   .fresh = mode.fresh,
                                   .variant = mode.variant,
                                   .mutant = mode.mutant};
  if (mode.sifted != nullptr) {
    request.sifted.resize(labels_ + 1);
    for (const uint32_t mutant : *mode.sifted) request.sifted[mutant] = 1;
  }
  if (mode.like == nullptr) return request;
  if (mode.variant != 0) {
    request.steps = (kEdgesPerLabel * mode.like->steps) + kSpareEdges;
    return request;
  }
  request.steps = has_mutants_ ? (kMutantStepFactor * mode.like->steps) + kSpareMutantSteps
                               : (4 * mode.like->steps) + kSpareSteps;
  request.seconds = std::min(request.seconds, kVariationSeconds);
  return request;
}

void Runner::Watch(const Instance& instance, const std::string& function, const OnCall& on_call) {
  ReplayServer::Request request = RequestFor(instance, {});
  request.watched = function;
  const auto on_pause = [&](const ReplayServer::Reply& paused) {
    if (paused.head.kind == SC_REPLY_ENTERED) on_call(paused, server_, symbols_);
  };
  server_.Run(request, on_pause).IgnoreError();
}

Execution Runner::Run(const Instance& instance, const Mode& mode) {
  const bool is_first = !mode.moved && mode.variant == 0;
  ReplayServer& server = is_first                            ? server_
                         : mode.variant != 0 && twin_server_ ? *twin_server_
                                                             : moved_;
  ReplayServer::Request request = RequestFor(instance, mode);
  Execution execution;
  Outcome before;
  int64_t blocks_before = 0;
  const bool wants_all = mode.variant != 0 || mode.mutant != 0;
  const ReplayServer::OnPause observe = [&](const ReplayServer::Reply& paused) {
    if (paused.head.kind == SC_REPLY_BEFORE_CALL) {
      blocks_before = paused.head.live_blocks;
      if (!wants_all) before = Observe(model(), instance, paused, &server, false);
      return;
    }
    execution.outcome = Observe(model(), instance, paused, &server, wants_all);
    execution.outcome.blocks_gained = paused.head.live_blocks - blocks_before;
    execution.overwritten = SetKeptApart(std::move(before.checks), execution.outcome);
  };
  const auto run = [&] { return server.Run(request, mode.observe ? observe : nullptr); };
  absl::StatusOr<ReplayServer::Reply> reply = status_.ok() ? run() : status_;
  if (status_.ok() && !reply.ok() && server.was_killed()) reply = run();
  if (!reply.ok()) {
    if (!absl::IsAborted(reply.status())) status_ = reply.status();
    execution.detail = std::string(reply.status().message());
    return execution;
  }

  const sc_outcome& outcome = reply->head.outcome;
  for (uint32_t label = 1; label < reply->hits.size(); ++label) {
    if (reply->hits[label] != SC_MISSED) execution.labels.push_back(label);
    if (reply->hits[label] == SC_MUTANT_DIFFERS) execution.differing.push_back(label);
  }
  // A hang is no measure of how long its variations should get.
  execution.steps = absl::string_view(outcome.kind) == "timeout" ? 0 : reply->head.steps;
  execution.objects = std::move(reply->objects);
  execution.choices = reply->head.choices;
  AddInteractions(*reply, &execution.outcome);
  execution.outcome.varies = outcome.varies != 0 || unit_.depends_on_target;
  if (outcome.ending == SC_FAULTED) {
    execution.ending = Trial::Ending::kFailed;
    // What lies just below zero is there in a 32-bit process too.
    const bool is_negative = !unit_.triple.empty() && outcome.address > UINT32_MAX - kNullPages;
    if (outcome.has_address != 0)
      execution.address = outcome.address - (is_negative ? 1ULL << 32U : 0);
    execution.fault.set_kind(outcome.kind);
    if (is_first && !has_mutants_) Locate(reply->head, &execution.fault);
  } else if (outcome.ending == SC_REJECTED) {
    execution.detail = "an assumption is false, or the run cannot go on";
  } else if (outcome.ending == SC_EXITED && reply->head.phase != SC_CALL) {
    execution.detail = "a fixture calls exit";
  } else {
    execution.ending = Trial::Ending::kClean;
    if (outcome.ending == SC_EXITED) execution.outcome.exit_status = outcome.exit_status;
  }
  if (checker_ != nullptr && is_first && execution.ending != Trial::Ending::kRejected) {
    status_ = checker_->Check(std::move(request), &execution);
  }
  return execution;
}

}  // namespace seacoral
