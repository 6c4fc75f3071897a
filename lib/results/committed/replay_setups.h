#ifndef SEACORAL_LIB_RESULTS_COMMITTED_REPLAY_SETUPS_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_REPLAY_SETUPS_H_

#include <filesystem>
#include <map>
#include <memory>

#include "absl/status/statusor.h"
#include "lib/engine/language/project.h"
#include "lib/results/committed/call_settings.h"
#include "lib/results/committed/run_comparison.h"

namespace seacoral {

// One unit under each of the call settings that its stored tests need, made when first asked for.
class ReplaySetups {
 public:
  // The project must outlive it. `stop` is as for UnitUnderTest::MakeReplayer.
  ReplaySetups(const Project& project, size_t unit, Settings settings, std::filesystem::path cache,
               std::filesystem::path scratch, int stop)
      : project_(project),
        unit_(unit),
        settings_(std::move(settings)),
        cache_(std::move(cache)),
        scratch_(std::move(scratch)),
        stop_(stop) {}

  absl::StatusOr<ReplaySetup> For(const CallSettings& settings);

  // After For has succeeded.
  const UnitUnderTest& UnitUnderTestFor(const CallSettings& settings) const {
    return *made_.at(settings).subject;
  }

 private:
  struct Made {
    std::unique_ptr<UnitUnderTest> subject;
    std::unique_ptr<Notation> notation;
    std::unique_ptr<Replayer> replayer;
  };

  const Project& project_;
  const size_t unit_;
  const Settings settings_;
  const std::filesystem::path cache_;
  const std::filesystem::path scratch_;
  const int stop_;
  std::map<CallSettings, Made> made_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_REPLAY_SETUPS_H_
