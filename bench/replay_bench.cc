// The replayer on a small unit. The work is in child processes, so the times are by the clock.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "bench/scratch.h"
#include "lib/c/program/program.h"
#include "lib/c/project/c_project.h"
#include "lib/c/unit/c_unit.h"
#include "lib/support/status.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

absl::StatusOr<CUnit> MakeUnit() {
  Settings settings;
  settings.project_dir = SEACORAL_BENCH_DIR;
  settings.project.entrypoint = "count_above";
  settings.run.test_timeout = 10;
  settings.build_tools.clang = SEACORAL_CLANG;
  SC_ASSIGN_OR_RETURN(const Program program,
                      ReadProgram({.files = {settings.project_dir / "replay_unit.c"},
                                   .criteria = {"branch"},
                                   .entrypoint = settings.project.entrypoint,
                                   .project_dir = settings.project_dir}));
  return MakeCUnit(program, settings);
}

// A list of three nodes, with values as large as a fuzzer leaves them.
absl::StatusOr<std::string> MakeInputs(const CUnit& unit) {
  std::string flat = FromInteger(123456, sizeof(int));
  for (const int key : {-987654321, 1234567890, 55555}) flat += '\1' + FromInteger(key, sizeof key);
  SC_ASSIGN_OR_RETURN(const Instance test, InstantiateFlat(unit.code.model, flat));
  return Serialize(test.inputs);
}

template <typename Call>
void Register(const char* name, Call call) {
  benchmark::RegisterBenchmark(name,
                               [call](benchmark::State& state) {
                                 for (auto _ : state) {
                                   const absl::Status status = call().status();
                                   if (status.ok()) continue;
                                   state.SkipWithError(status.ToString().c_str());
                                   break;
                                 }
                               })
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

absl::Status RunIn(const std::filesystem::path& scratch) {
  SC_ASSIGN_OR_RETURN(const CUnit unit, MakeUnit());
  SC_ASSIGN_OR_RETURN(const std::string inputs, MakeInputs(unit));
  const std::unique_ptr<Replayer> replayer =
      MakeCReplayer(unit, scratch / "cache", scratch / "run", -1);
  SC_ASSIGN_OR_RETURN(const Trial trial, replayer->Confirm(inputs));
  if (trial.ending != Trial::Ending::kClean)
    return absl::InternalError("the test does not end cleanly");
  const std::vector<uint32_t> labels(trial.test.labels().begin(), trial.test.labels().end());

  Register("Try", [&] { return replayer->Try(inputs); });
  Register("Confirm", [&] { return replayer->Confirm(inputs); });
  Register("Shrink", [&] { return replayer->Shrink(inputs, labels, {}, absl::InfiniteFuture()); });
  benchmark::RunSpecifiedBenchmarks();
  return absl::OkStatus();
}

}  // namespace
}  // namespace seacoral

int main(int argc, char** argv) { return seacoral::RunInScratch(argc, argv, seacoral::RunIn); }
