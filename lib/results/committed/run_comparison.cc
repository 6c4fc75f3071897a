#include "lib/results/committed/run_comparison.h"

#include "lib/engine/campaign/ledger.h"
#include "lib/support/status.h"

namespace seacoral {

absl::StatusOr<RunComparison> CompareRun(const ReplaySetup& setup, const TestText& text,
                                         const pb::Test& stored, const pb::Test* clean_run) {
  RunComparison run = {.expected_outcome = stored.outcome(), .expected = TextsOf(text.results)};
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
