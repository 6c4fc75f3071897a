#include "lib/c/own_tests/own_tests.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <map>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "lib/c/own_tests/executable.h"
#include "lib/c/own_tests/run.h"
#include "lib/c/own_tests/seeds.h"
#include "lib/support/files.h"
#include "lib/support/process.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostSeeds = 512;

absl::StatusOr<pb::OwnRuns> RunAll(const CUnit& unit, const Settings& settings,
                                   const fs::path& cache, const fs::path& folder, int stop) {
  SC_ASSIGN_OR_RETURN(OwnTestBuilder builder, OwnTestBuilder::Read(settings, unit.code));
  pb::OwnRuns runs;
  std::set<fs::path> seen;
  for (const fs::path& test : settings.custom_tests) {
    if (!seen.insert(test.lexically_normal()).second) continue;
    const absl::StatusOr<OwnExecutable> built = builder.Build(test.lexically_normal(), cache, stop);
    absl::StatusOr<pb::OwnRun> run =
        built.ok() ? RunOwnTest(*built, settings, folder, stop) : built.status();
    if (absl::IsCancelled(run.status())) return run.status();
    pb::OwnRun& added = *runs.add_runs();
    if (run.ok()) {
      added = *std::move(run);
    } else {
      added.set_failure(
          absl::StrCat(built.ok() ? "fails: " : "does not build: ", run.status().message()));
    }
    added.set_file(DisplayPath(test.lexically_normal(), settings.project_dir));
  }
  return runs;
}

absl::StatusOr<pb::OwnRuns> RunOnce(const CUnit& unit, const Settings& settings,
                                    const fs::path& cache, const fs::path& shared, int stop) {
  // Fixtures are all that a [function] table can change for the tests.
  std::string fixtures;
  for (const fs::path& file : settings.fixtures.files)
    absl::StrAppend(&fixtures, file.string(), "\n");
  const fs::path folder = shared / ("own-tests-" + Digest(fixtures));
  SC_RETURN_IF_ERROR(MakeDirectories(folder));
  const Descriptor lock(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  while (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (WaitReadable({stop}, absl::Milliseconds(20))) return absl::CancelledError("stopped");
  }
  pb::OwnRuns runs;
  const absl::StatusOr<std::string> known = ReadFile(folder / "results");
  if (known.ok() && runs.ParseFromString(*known)) return runs;
  SC_ASSIGN_OR_RETURN(runs, RunAll(unit, settings, cache, folder / "run", stop));
  SC_RETURN_IF_ERROR(WriteFile(folder / "results", runs.SerializeAsString()));
  return runs;
}

pb::Test TestOf(const pb::OwnRun& run, const std::map<std::string, uint32_t>& labels) {
  std::set<uint32_t> met;
  for (const std::string& key : run.met()) {
    const auto label = labels.find(key);
    if (label != labels.end()) met.insert(label->second);
  }
  pb::Test test;
  test.set_language("c");
  test.set_file(run.file());
  test.mutable_labels()->Assign(met.begin(), met.end());
  test.set_outcome(run.recipe().SerializeAsString());
  return test;
}

std::vector<std::string> SeedsOf(const pb::OwnRuns& runs, const UnitCode& code) {
  std::vector<std::string> seeds;
  std::set<std::string> seen;
  for (const pb::OwnRun& run : runs.runs()) {
    for (const pb::Snapshot& snapshot : run.snapshots()) {
      if (snapshot.function() != code.entry.name || snapshot.file() != code.entry.file ||
          seeds.size() == kMostSeeds) {
        continue;
      }
      const absl::StatusOr<Instance> instance =
          Instantiate(code.model, InputsOf(snapshot, code.model));
      if (instance.ok() && seen.insert(instance->flat).second) {
        seeds.push_back(Serialize(instance->inputs));
      }
    }
  }
  return seeds;
}

}  // namespace

absl::StatusOr<OwnTests> RunOwnTests(const CUnit& unit, const Settings& settings,
                                     const fs::path& cache, const fs::path& shared, int stop) {
  SC_ASSIGN_OR_RETURN(const pb::OwnRuns runs, RunOnce(unit, settings, cache, shared, stop));
  std::map<std::string, uint32_t> labels;
  LabelKeys keys;
  for (const pb::Label& label : unit.description.labels()) {
    if (!label.needs_fault()) labels.emplace(keys.Next(label), label.id());
  }
  OwnTests own = {.seeds = SeedsOf(runs, unit.code)};
  for (const pb::OwnRun& run : runs.runs()) {
    if (run.failure().empty()) {
      own.passed.push_back(TestOf(run, labels));
    } else {
      own.failures.push_back(absl::StrCat(Quoted(run.file()), " ", run.failure()));
    }
  }
  return own;
}

}  // namespace seacoral
