#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_ANALYZER_ORDER_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_ANALYZER_ORDER_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "lib/engine/campaign/strategy.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// An analyzer's place in a strategy of turns.
struct PlannedAnalyzer {
  const Tool* tool = nullptr;
  absl::Duration turn;  // The length of its first turn.
  bool waits_for_stall = false;
  // It joins once the analyzer at `follows` has ended, or after the share `at_latest` of the time.
  std::optional<size_t> follows;
  double at_latest = 1;
};

struct AnalyzerOrder {
  std::vector<PlannedAnalyzer> analyzers;  // In the order of their first turns.
  std::string why;
};

// For a plan that is not fixed, and a search that may take `time`.
AnalyzerOrder OrderAnalyzers(const Plan& plan, const pb::Unit& unit, absl::Duration time);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_ANALYZER_ORDER_H_
