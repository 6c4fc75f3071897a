#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_EVENT_REPORTER_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_EVENT_REPORTER_H_

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "lib/engine/campaign/ledger.h"
#include "seacoral/campaign.h"

namespace seacoral {

// The public forms of the stored types.
Label ToLabel(const pb::Label& label);
Test ToTest(const pb::Test& test);
Finding ToFinding(const pb::Finding& finding);

// Tells an observer how a ledger changes. Both must outlive it.
class EventReporter {
 public:
  // The verdicts and findings that the ledger already holds are not reported.
  EventReporter(const Ledger& ledger, const Observer& observer);

  void Log(Level level, const std::string& text) const;
  void NewTest(const pb::Test& test) const;

  // Reports the verdicts, findings and contradictions that have changed since the last call.
  void Update();

  // Reports progress, unless it did so a moment ago.
  void Tick(std::vector<std::string> running = {});

 private:
  void UpdateFindings();
  void UpdateContradictions();

  const Ledger& ledger_;
  const Observer& observer_;
  std::vector<Verdict::Kind> kinds_;  // By label, from 0.
  std::map<std::string, pb::Grade> grades_;
  std::set<std::pair<uint32_t, std::string>> contradictions_;
  absl::Time started_;
  absl::Time next_tick_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_EVENT_REPORTER_H_
