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
  run.actual = TextsOf(run.results);
  setup.notation->CancelOut(run.expected, run.actual);
  if (!run.has_changed()) return run;

  SC_ASSIGN_OR_RETURN(const pb::Test restated, setup.replayer->Restate(stored));
  if (restated.outcome() == stored.outcome()) return run;
  SC_ASSIGN_OR_RETURN(const TestText expected, setup.notation->Write(restated));
  run.expected_outcome = restated.outcome();
  run.expected = TextsOf(expected.results);
  run.actual = TextsOf(run.results);
  setup.notation->CancelOut(run.expected, run.actual);
  return run;
}

}  // namespace seacoral
