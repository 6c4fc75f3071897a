#include "lib/c/own_tests/run.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lib/c/own_tests/runtime/trace.h"
#include "lib/c/replay/symbols.h"
#include "lib/support/files.h"
#include "lib/support/process.h"
#include "lib/support/status.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

// The time limit in units of run.test-timeout, since one program of the user's holds many tests.
constexpr double kTimeouts = 30;
constexpr uint32_t kMemoryMb = 3072;
constexpr size_t kShownOutput = 1000;
// A function's first calls are always kept. Later ones must meet a new label, up to the maximum.
constexpr int kFirstCalls = 16;
constexpr int kMostCalls = 128;

// Reads the trace, which the test may have scribbled on.
class Reader {
 public:
  explicit Reader(absl::string_view bytes) : rest_(bytes) {}

  bool empty() const { return rest_.empty(); }

  absl::string_view Take(size_t size) {
    const absl::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  template <typename Struct>
  Struct Take() {
    Struct value{};
    const absl::string_view taken = Take(sizeof value);
    std::memcpy(&value, taken.data(), taken.size());
    return value;
  }

 private:
  absl::string_view rest_;
};

// Tests name their data from the project's folder. Through links they can read it, and no more.
absl::Status MakeFolder(const fs::path& folder, const fs::path& project) {
  SC_RETURN_IF_ERROR(ResetDirectory(folder));
  std::error_code error;
  for (const fs::path& entry : ListFolder(project))
    fs::create_symlink(entry, folder / entry.filename(), error);
  return absl::OkStatus();
}

std::string PlaceOfFault(const sc_trace& trace, const fs::path& executable,
                         const fs::path& project) {
  Symbols symbols(executable);
  for (uint32_t i = 0; i < std::min<uint32_t>(trace.outcome.frame_count, SC_MAX_FRAMES); ++i) {
    const std::vector<Symbols::Frame>& frames = symbols.At(trace.outcome.frames[i] - trace.image);
    if (frames.empty()) continue;
    return absl::StrCat(" at ", DisplayPath(frames[0].file, project), ":", frames[0].line);
  }
  return "";
}

// Empty if it passed.
std::string WhyFailed(const sc_trace& trace, const Exit& supervisor, const fs::path& executable,
                      const fs::path& project) {
  const sc_outcome& outcome = trace.outcome;
  if (outcome.ending == SC_FAULTED) {
    const std::string kind(outcome.kind, strnlen(outcome.kind, sizeof outcome.kind));
    return absl::StrCat("it ran into ", kind, PlaceOfFault(trace, executable, project));
  }
  if (outcome.ending == SC_REJECTED) return "it broke an sc_assume, or asked for too much memory";
  if (!supervisor.ok()) return "it " + supervisor.Describe();
  if (trace.has_ended != 0) {
    return outcome.exit_status == 0 ? "" : "it " + Exit{.status = outcome.exit_status}.Describe();
  }
  const int status = trace.wait_status;
  const Exit exit = {.status = WEXITSTATUS(status),
                     .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0};
  return absl::StrCat("it ", exit.Describe(), " before `main' had ended");
}

std::string LastLines(absl::string_view output) {
  output = absl::StripTrailingAsciiWhitespace(output);
  if (output.size() > kShownOutput) {
    output.remove_prefix(output.size() - kShownOutput);
    output.remove_prefix(output.find('\n') + 1);
  }
  return output.empty() ? "" : absl::StrCat("\n", output);
}

pb::Snapshot ReadSnapshot(pb::Snapshot snapshot, uint32_t block_count, Reader& log) {
  for (uint32_t i = 0; i < block_count && !log.empty(); ++i) {
    const auto logged = log.Take<sc_logged_block>();
    pb::Snapshot::Block& block = static_cast<int>(i) < snapshot.blocks_size()
                                     ? *snapshot.mutable_blocks(static_cast<int>(i))
                                     : *snapshot.add_blocks();
    block.set_address(logged.address);
    block.set_content(std::string(log.Take(logged.size)));
  }
  return snapshot;
}

// A later call is kept if a new label was met between it and the next call of its function.
void AddSnapshots(Reader log, uint32_t met, const OwnExecutable& executable, pb::OwnRun& run) {
  struct Calls {
    pb::Snapshot last;
    uint32_t met = 0;
    int kept = 0;
  };
  std::map<uint32_t, Calls> functions;
  const auto settle = [&](Calls& calls, uint32_t met_since) {
    if (calls.kept >= (met_since != calls.met ? kMostCalls : kFirstCalls)) return;
    *run.add_snapshots() = std::move(calls.last);
    ++calls.kept;
  };
  while (!log.empty()) {
    const auto call = log.Take<sc_logged_call>();
    if (call.function >= executable.functions.size()) break;
    const auto [calls, is_first] = functions.try_emplace(call.function);
    if (!is_first) settle(calls->second, call.met);
    calls->second.last = ReadSnapshot(executable.functions[call.function], call.block_count, log);
    calls->second.met = call.met;
  }
  for (auto& [function, calls] : functions) settle(calls, met);
}

}  // namespace

absl::StatusOr<pb::OwnRun> RunOwnTest(const OwnExecutable& executable, const Settings& settings,
                                      const fs::path& folder, int stop) {
  SC_RETURN_IF_ERROR(MakeFolder(folder, settings.project_dir));
  const Descriptor file(memfd_create("trace", MFD_CLOEXEC));
  if (!file.valid() || ftruncate(file.get(), SC_TRACE_BYTES) != 0)
    return SystemError("make a trace");
  const double seconds = kTimeouts * settings.run.test_timeout;
  const absl::StatusOr<Completed> ended =
      RunToEnd({.arguments = {executable.path},
                .directory = folder,
                .environment = {"ASAN_OPTIONS=", "TMPDIR=" + folder.string()},
                .channel = file.get(),
                .memory_mb = kMemoryMb,
                .contained = true,
                .guards_signals = true},
               absl::Seconds(seconds), stop);
  if (absl::IsDeadlineExceeded(ended.status())) {
    return absl::DeadlineExceededError(absl::StrCat("it was still running after ", seconds,
                                                    " s, which is ", kTimeouts,
                                                    " times run.test-timeout"));
  }
  SC_RETURN_IF_ERROR(ended.status());

  // The test may have cut the file short, and a mapping of what is gone could not be read.
  if (ftruncate(file.get(), SC_TRACE_BYTES) != 0) return SystemError("read a trace");
  void* mapped = mmap(nullptr, SC_TRACE_BYTES, PROT_READ, MAP_SHARED, file.get(), 0);
  if (mapped == MAP_FAILED) return SystemError("read a trace");
  const absl::Cleanup unmap = [&] { munmap(mapped, SC_TRACE_BYTES); };
  Reader reader({static_cast<const char*>(mapped), SC_TRACE_BYTES});
  const auto trace = reader.Take<sc_trace>();
  const std::string failure = WhyFailed(trace, ended->exit, executable.path, settings.project_dir);
  if (!failure.empty()) return absl::FailedPreconditionError(failure + LastLines(ended->output));

  pb::OwnRun run;
  const absl::string_view hits = reader.Take(executable.labels.size());
  for (size_t label = 1; label < hits.size(); ++label) {
    if (hits[label] != 0) run.add_met(executable.labels[label]);
  }
  AddSnapshots(Reader(reader.Take(trace.log_size)), trace.met, executable, run);
  *run.mutable_recipe() = ToMessage(executable.recipe);
  return run;
}

}  // namespace seacoral
