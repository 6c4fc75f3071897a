#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_DEMANDS_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_DEMANDS_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <vector>

#include "absl/functional/function_ref.h"
#include "lib/engine/campaign/pairs.h"

namespace seacoral {

// What a suite must keep of its goals as it is reduced. Goals that no demand needs may be lost.
class Demands {
 public:
  using Labels = std::set<uint32_t>;

  // For a unit with no goals.
  Demands() = default;
  Demands(uint32_t first_goal, std::vector<Demand> demands);

  bool IsGoal(uint32_t label) const { return label >= first_goal_; }

  // Goals of these tests that meet every demand, chosen so that pairs share their halves. If the
  // tests allow it, the n conditions of a decision take n + 1.
  Labels Choose(const std::vector<Labels>& tests) const;

  // The goals that a test must go on meeting, given which ones the rest of the suite meets.
  Labels Needed(const Labels& test, absl::FunctionRef<bool(uint32_t)> others_meet) const;

 private:
  uint32_t first_goal_ = std::numeric_limits<uint32_t>::max();
  std::vector<Demand> demands_;
  std::map<uint32_t, std::set<size_t>> users_;  // By goal: the demands that name it.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_DEMANDS_H_
