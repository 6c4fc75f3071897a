#include "lib/engine/campaign/own_test_results.h"

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "lib/engine/campaign/strategy.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {

absl::StatusOr<OwnTestResults> OwnTestResults::Take(const Job& job) {
  OwnTestResults results;
  if (!job.replayer.own_test_runner()) return results;
  const auto log = [&](Level level, const std::string& text) {
    if (job.observer.on_log) job.observer.on_log(level, text);
  };
  const absl::Time begun = absl::Now();
  SC_ASSIGN_OR_RETURN(results.own_, job.replayer.own_test_runner()(job.scratch.parent_path()));
  results.outcomes_.push_back({kTestRunner, absl::ToDoubleSeconds(absl::Now() - begun), ""});
  for (const std::string& failure : results.own_.failures) {
    log(Level::kWarning, "your test " + failure.substr(0, failure.find('\n')));
    results.outcomes_.push_back(
        {.analyzer = kTestRunner, .failure = failure, .ending = AnalyzerRun::Ending::kFailed});
  }
  log(Level::kInfo, absl::StrCat(results.own_.passed.size(), " of your tests passed, and gave ",
                                 results.own_.seeds.size(), " seeds"));
  std::erase_if(results.own_.passed, [](const pb::Test& test) { return test.labels().empty(); });
  for (pb::Test& test : results.own_.passed) test.set_analyzer(kTestRunner);
  return results;
}

void OwnTestResults::Forget(History& history) {
  std::erase_if(history.records,
                [](const pb::Record& record) { return IsUsers(record.shrunk_test()); });
}

void OwnTestResults::Enter(Ledger& ledger, EventReporter& events) const {
  ledger.set_seeds(own_.seeds);
  for (const pb::Test& test : own_.passed) {
    pb::Record record;
    *record.mutable_shrunk_test() = test;
    ledger.Apply(record);
    events.NewTest(ledger.Shown(ledger.tests().back().test));
    events.Update();
  }
}

void OwnTestResults::AddTo(UnitReport& report) const {
  report.analyzers.insert(report.analyzers.begin(), outcomes_.begin(), outcomes_.end());
}

// Seeds are left out, because values that a test leaves unset can differ from run to run.
std::string OwnTestResults::Key() const {
  std::string tests;
  for (const pb::Test& test : own_.passed) tests += test.SerializeAsString();
  return tests.empty() ? "" : Digest(tests);
}

}  // namespace seacoral
