#include "lib/results/committed/run_comparison.h"

#include "absl/strings/str_cat.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/support/files.h"
#include "lib/support/status.h"

namespace seacoral {

absl::StatusOr<ReplaySetup> ReplaySetups::For(const CallSettings& settings) {
  auto found = made_.find(settings);
  if (found == made_.end()) {
    Made made;
    SC_ASSIGN_OR_RETURN(made.unit, project_.Make(unit_, WithOnly(settings, settings_)));
    const std::filesystem::path scratch = scratch_ / absl::StrCat("replay-", made_.size() + 1);
    SC_RETURN_IF_ERROR(MakeDirectories(scratch));
    made.notation = made.unit->MakeNotation();
    made.replayer = made.unit->MakeReplayer(cache_, scratch, stop_);
    found = made_.emplace(settings, std::move(made)).first;
  }
  return ReplaySetup{found->second.notation.get(), found->second.replayer.get()};
}

absl::StatusOr<RunComparison> CompareRun(const ReplaySetup& setup, const pb::Test& stored,
                                         const pb::Test* clean_run) {
  RunComparison run = {.expected_outcome = stored.outcome()};
  if (clean_run != nullptr) {
    run.trial = {.ending = Trial::Ending::kClean, .test = *clean_run};
  } else {
    SC_ASSIGN_OR_RETURN(run.trial, setup.replayer->Confirm(stored.inputs()));
  }
  if (!run.is_clean()) {
    run.actual = {run.trial.fault.has_value() ? "triggers " + FindingTitle(*run.trial.fault)
                                              : "fails: " + run.trial.detail};
    return run;
  }
  SC_ASSIGN_OR_RETURN(const TestText now, setup.notation->Write(run.trial.test));
  run.results = now.results;
  SC_ASSIGN_OR_RETURN(Notation::Difference difference,
                      setup.notation->Compare(stored, run.trial.test));
  if (!difference.expected.empty() || !difference.actual.empty()) {
    SC_ASSIGN_OR_RETURN(const pb::Test restated, setup.replayer->Restate(stored));
    SC_ASSIGN_OR_RETURN(difference, setup.notation->Compare(restated, run.trial.test));
    run.expected_outcome = restated.outcome();
  }
  run.expected = std::move(difference.expected);
  run.actual = std::move(difference.actual);
  return run;
}

}  // namespace seacoral
