#include "lib/engine/campaign/demands.h"

#include <algorithm>
#include <list>
#include <optional>
#include <utility>

namespace seacoral {
namespace {

using Labels = Demands::Labels;
using IsMet = absl::FunctionRef<bool(uint32_t)>;
// How good a choice a goal is; 0 if it cannot be had.
using Worth = absl::FunctionRef<size_t(uint32_t)>;

// The fewest goals that meet the demand beside those that are met already, and of those the ones
// that are worth most. Nothing if it cannot be met.
std::optional<Labels> Complete(const Demand& demand, IsMet is_met, Worth worth) {
  std::optional<Labels> best;
  size_t best_worth = 0;
  for (const pb::Label::Pairing& pairing : demand) {
    Labels added;
    size_t total = 0;
    bool is_possible = true;
    for (const auto* side : {&pairing.firsts(), &pairing.seconds()}) {
      if (std::ranges::any_of(*side, is_met)) continue;
      const uint32_t goal = *std::ranges::max_element(*side, {}, worth);
      is_possible = is_possible && worth(goal) > 0;
      total += worth(goal);
      added.insert(goal);
    }
    if (!is_possible) continue;
    if (!best || std::pair(added.size(), best_worth) < std::pair(best->size(), total)) {
      best = std::move(added);
      best_worth = total;
    }
  }
  return best;
}

}  // namespace

Demands::Demands(uint32_t first_goal, std::vector<Demand> demands)
    : first_goal_(first_goal), demands_(std::move(demands)) {
  for (size_t i = 0; i < demands_.size(); ++i) {
    for (const pb::Label::Pairing& pairing : demands_[i]) {
      for (const uint32_t goal : pairing.firsts()) users_[goal].insert(i);
      for (const uint32_t goal : pairing.seconds()) users_[goal].insert(i);
    }
  }
}

// Goals are vertices and pairs are edges. Trees are grown one vertex at a time, and a new one is
// begun only when no tree can grow.
Labels Demands::Choose(const std::vector<Labels>& tests) const {
  std::map<uint32_t, std::vector<const Labels*>> witnesses;
  for (const Labels& test : tests) {
    for (const uint32_t label : test) {
      if (users_.contains(label)) witnesses[label].push_back(&test);
    }
  }
  Labels chosen;
  Labels met;  // By whichever tests are kept for the chosen goals.
  const auto take = [&](uint32_t goal) {
    chosen.insert(goal);
    const std::vector<const Labels*>& all = witnesses.at(goal);
    for (const uint32_t label : *all.front()) {
      const auto has_it = [&](const Labels* test) { return test->contains(label); };
      if (!met.contains(label) && std::ranges::all_of(all, has_it)) met.insert(label);
    }
  };
  const auto is_met = [&](uint32_t goal) { return met.contains(goal); };
  const auto worth = [&](uint32_t goal) {
    return witnesses.contains(goal) ? users_.at(goal).size() : 0;
  };

  std::list<const Demand*> pending;
  for (const Demand& demand : demands_) pending.push_back(&demand);
  for (bool may_begin = false; !pending.empty();) {
    const size_t settled = pending.remove_if([&](const Demand* demand) {
      const Labels added = Complete(*demand, is_met, worth).value_or(Labels());
      // A demand that leaves no choice has nothing to wait for.
      const bool is_forced = demand->size() == 1 && demand->front().firsts_size() == 1 &&
                             demand->front().seconds_size() == 1;
      if (added.size() > 1 && !is_forced && !std::exchange(may_begin, false)) return false;
      std::ranges::for_each(added, take);
      return true;
    });
    may_begin = settled == 0;
  }
  return chosen;
}

Labels Demands::Needed(const Labels& test, absl::FunctionRef<bool(uint32_t)> others_meet) const {
  std::set<size_t> served;
  for (const uint32_t label : test) {
    const auto users = users_.find(label);
    if (users != users_.end()) served.insert(users->second.begin(), users->second.end());
  }
  Labels needed;
  const auto is_met = [&](uint32_t goal) { return others_meet(goal) || needed.contains(goal); };
  const auto worth = [&](uint32_t goal) { return test.count(goal); };
  for (const size_t index : served) {
    needed.merge(Complete(demands_[index], is_met, worth).value_or(Labels()));
  }
  return needed;
}

}  // namespace seacoral
