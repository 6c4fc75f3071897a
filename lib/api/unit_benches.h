#ifndef SEACORAL_LIB_API_UNIT_BENCHES_H_
#define SEACORAL_LIB_API_UNIT_BENCHES_H_

#include <filesystem>
#include <map>
#include <memory>

#include "absl/status/statusor.h"
#include "lib/api/project.h"
#include "lib/lifecycle/call_settings.h"
#include "lib/lifecycle/comparison.h"

namespace seacoral {

// One unit under each of the call settings that its stored tests need, made when first asked for.
class UnitBenches {
 public:
  // The project must outlive it. `stop` is as for Subject::MakeJudge.
  UnitBenches(const Project& project, size_t unit, Settings settings, std::filesystem::path cache,
              std::filesystem::path scratch, int stop)
      : project_(project),
        unit_(unit),
        settings_(std::move(settings)),
        cache_(std::move(cache)),
        scratch_(std::move(scratch)),
        stop_(stop) {}

  absl::StatusOr<TestBench> For(const CallSettings& settings);

  // After For has succeeded.
  const Subject& SubjectFor(const CallSettings& settings) const {
    return *made_.at(settings).subject;
  }

 private:
  struct Made {
    std::unique_ptr<Subject> subject;
    std::unique_ptr<Notation> notation;
    std::unique_ptr<Judge> judge;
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

#endif  // SEACORAL_LIB_API_UNIT_BENCHES_H_
