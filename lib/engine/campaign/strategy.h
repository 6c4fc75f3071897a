#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_STRATEGY_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_STRATEGY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/config.h"

namespace seacoral {

// The user's own tests run first whatever the strategy, so this name adds no step.
inline constexpr char kTestRunner[] = "test-runner";

// Which analyzers run, and in what order. A group has no part of its own kind, and never one part.
struct Step {
  enum class Kind : uint8_t { kTool, kParallel, kSequence };

  Kind kind = Kind::kParallel;
  Tool tool;
  bool waits = false;  // Of a tool: it starts only once those at work have stalled or ended.
  std::vector<Step> parts;

  // As an expression, such as "a ~> (b // c)". Empty if nothing runs.
  std::string ToString() const;
};

struct Plan {
  // With any but kFixed, the root only lists the tools, and analyzer_order.h orders them for each
  // unit.
  enum class Kind : uint8_t { kFixed, kAdaptive, kCycle, kSelect };

  Kind kind = Kind::kFixed;
  Step root;
  std::vector<Tool> missed;  // They would have taken part, had they been available.
};

// Applies run.strategy to run.tools. Each error names the key.
absl::StatusOr<Plan> MakePlan(const std::string& strategy, const std::vector<std::string>& names,
                              const std::vector<Tool>& tools);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_STRATEGY_H_
