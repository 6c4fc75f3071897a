#include "lib/c/mutants/judge.h"

#include <algorithm>
#include <optional>

#include "lib/c/mutants/hunter.h"
#include "lib/c/mutants/notice.h"
#include "lib/support/status.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

class CMutantJudge : public MutantJudge {
 public:
  CMutantJudge(const CUnit& mutants, std::filesystem::path cache, std::filesystem::path scratch,
               int stop)
      : unit_(mutants), cache_(std::move(cache)), scratch_(std::move(scratch)), stop_(stop) {}

  absl::Status Prepare() override {
    if (runner_ == nullptr) {
      SC_ASSIGN_OR_RETURN(runner_, Runner::BuildForMutants(unit_, cache_, scratch_, stop_));
      hunter_ = std::make_unique<Hunter>(unit_, *runner_);
    }
    return runner_->status();
  }

  absl::StatusOr<Trial> Try(const std::string& inputs) override {
    SC_RETURN_IF_ERROR(Prepare());
    const absl::StatusOr<Instance> test = InstantiateStored(unit_.code.model, inputs);
    const Execution brief;
    const Execution run = test.ok() ? runner_->Run(*test, {.like = &brief}) : Execution();
    SC_RETURN_IF_ERROR(runner_->status());
    if (!run.is_clean()) return Trial();
    hunter_->AddSeed(*test, run, /*is_tried=*/false);
    Trial trial = {.ending = Trial::Ending::kClean};
    trial.test.set_language("c");
    trial.test.set_inputs(inputs);
    trial.test.mutable_labels()->Assign(run.labels.begin(), run.labels.end());
    return trial;
  }

  absl::StatusOr<Trial> Confirm(const std::string& inputs) override { return Try(inputs); }

  absl::StatusOr<std::optional<pb::Finding>> Diagnose(const std::string& /*inputs*/,
                                                      absl::Time /*deadline*/) override {
    return std::nullopt;
  }

  absl::StatusOr<std::string> Shrink(const std::string& inputs,
                                     const std::vector<uint32_t>& /*labels*/,
                                     const std::vector<std::string>& /*observations*/,
                                     absl::Time /*deadline*/) override {
    return inputs;
  }

  absl::StatusOr<Mutants> Noticed(const pb::Test& confirmed, const Mutants& wanted) override {
    SC_RETURN_IF_ERROR(Prepare());
    SC_ASSIGN_OR_RETURN(const Instance test,
                        InstantiateStored(unit_.code.model, confirmed.inputs()));
    SC_ASSIGN_OR_RETURN(const Outcome expected, ParseOutcome(confirmed.outcome()));
    Execution run = runner_->Run(test, {.sifted = &wanted});
    // A mutant may have taken the process down, and then each has to be run by itself.
    if (!run.is_clean()) {
      run = runner_->Run(test, {});
      std::ranges::set_intersection(run.labels, wanted, std::back_inserter(run.differing));
    }
    Mutants noticed;
    if (run.is_clean()) {
      hunter_->AddSeed(test, run, /*is_tried=*/true);
      noticed = NoticedAmong(*runner_, test, run, expected, run.differing);
    }
    SC_RETURN_IF_ERROR(runner_->status());
    return noticed;
  }

  absl::Status Search(const Hunt& hunt) override {
    SC_RETURN_IF_ERROR(Prepare());
    return hunter_->Run(hunt);
  }

 private:
  const CUnit& unit_;
  const std::filesystem::path cache_;
  const std::filesystem::path scratch_;
  const int stop_;
  std::unique_ptr<Runner> runner_;
  std::unique_ptr<Hunter> hunter_;
};

}  // namespace

std::unique_ptr<MutantJudge> MakeCMutantJudge(const CUnit& mutants, std::filesystem::path cache,
                                              std::filesystem::path scratch, int stop) {
  return std::make_unique<CMutantJudge>(mutants, std::move(cache), std::move(scratch), stop);
}

}  // namespace seacoral
