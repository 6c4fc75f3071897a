#include "lib/engine/campaign/reduce.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <queue>
#include <set>
#include <string>
#include <utility>

#include "absl/time/clock.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

constexpr absl::Duration kHurriedBudget = absl::Milliseconds(300);
constexpr absl::Duration kLongestShrink = absl::Seconds(1);

// A label with no text, or label 0 with an observation.
using Goal = std::pair<uint32_t, std::string>;
using Goals = std::set<Goal>;

Goals GoalsOf(const pb::Test& test) {
  Goals goals;
  for (const uint32_t label : test.labels()) goals.emplace(label, "");
  for (const std::string& observation : test.observations()) goals.emplace(0, observation);
  return goals;
}

Demands::Labels LabelsOf(const pb::Test& test) {
  return {test.labels().begin(), test.labels().end()};
}

// How many tests of a suite meet each goal.
class Tally {
 public:
  void Add(const Goals& goals) {
    for (const Goal& goal : goals) ++counts_[goal];
  }
  void Remove(const Goals& goals) {
    for (const Goal& goal : goals) --counts_[goal];
  }
  Goals Unmet(const Goals& goals) {
    Goals unmet;
    for (const Goal& goal : goals) {
      if (counts_[goal] == 0) unmet.insert(unmet.end(), goal);
    }
    return unmet;
  }
  // What the suite needs of a test that is not counted here.
  Goals Needed(const pb::Test& test, const Demands& demands) {
    Goals needed = Unmet(GoalsOf(test));
    std::erase_if(needed, [&](const Goal& goal) { return demands.IsGoal(goal.first); });
    const auto is_met = [&](uint32_t label) { return counts_[{label, ""}] > 0; };
    for (const uint32_t label : demands.Needed(LabelsOf(test), is_met)) needed.emplace(label, "");
    return needed;
  }

 private:
  std::map<Goal, int> counts_;
};

// What each test is good for, once it is settled which goals to keep.
std::vector<Goals> Contributions(const std::vector<Ledger::Entry>& tests, const Demands& demands) {
  std::vector<Demands::Labels> labels;
  labels.reserve(tests.size());
  for (const Ledger::Entry& entry : tests) labels.push_back(LabelsOf(entry.test));
  const Demands::Labels chosen = demands.Choose(labels);
  std::vector<Goals> goals;
  goals.reserve(tests.size());
  for (const Ledger::Entry& entry : tests) {
    std::erase_if(goals.emplace_back(GoalsOf(entry.test)), [&](const Goal& goal) {
      return demands.IsGoal(goal.first) && !chosen.contains(goal.first);
    });
  }
  return goals;
}

// Greedy set cover: returns the tests in the order chosen. What a test would add can only shrink,
// so it is counted again only when the test comes to the top of the queue. `tally` has the goals
// that are met already.
std::vector<size_t> Choose(const std::vector<Goals>& goals, Tally tally) {
  using Offer = std::pair<size_t, std::ptrdiff_t>;  // The gain, and the index negated.
  std::priority_queue<Offer> offers;
  for (std::ptrdiff_t i = 0; i < std::ssize(goals); ++i) offers.emplace(goals[i].size(), -i);
  std::vector<size_t> chosen;
  while (!offers.empty() && offers.top().first > 0) {
    const auto [promised, negated] = offers.top();
    offers.pop();
    const size_t gain = tally.Unmet(goals[-negated]).size();
    if (gain < promised) {
      offers.emplace(gain, negated);
      continue;
    }
    chosen.push_back(-negated);
    tally.Add(goals[-negated]);
  }
  return chosen;
}

// Leaves the test as it is unless the smaller one is confirmed to meet what is `needed`.
absl::Status ShrinkTest(pb::Test& test, const Goals& needed, Replayer& replayer,
                        absl::Time deadline) {
  std::vector<uint32_t> labels;
  std::vector<std::string> observations;
  for (const auto& [label, observation] : needed) {
    label != 0 ? labels.push_back(label) : observations.push_back(observation);
  }
  SC_ASSIGN_OR_RETURN(const std::string inputs,
                      replayer.Shrink(test.inputs(), labels, observations, deadline));
  if (inputs == test.inputs()) return absl::OkStatus();
  SC_ASSIGN_OR_RETURN(Trial trial, replayer.Confirm(inputs));
  if (trial.ending == Trial::Ending::kClean && std::ranges::includes(GoalsOf(trial.test), needed)) {
    trial.test.set_analyzer(test.analyzer());
    test = std::move(trial.test);
  }
  return absl::OkStatus();
}

// Keeps the order of both parts, and returns where the second begins. std::stable_partition draws a
// warning from libstdc++ 12.
auto MoveToFront(std::vector<Ledger::Entry>& tests, bool (*is_first)(const Ledger::Entry&)) {
  auto rest = tests.begin();
  for (auto entry = tests.begin(); entry != tests.end(); ++entry) {
    if (is_first(*entry)) std::rotate(rest++, entry, entry + 1);
  }
  return rest;
}

}  // namespace

std::vector<Ledger::Entry> Reduce(std::vector<Ledger::Entry> tests, const Demands& demands) {
  MoveToFront(tests, [](const Ledger::Entry& entry) { return IsUsers(entry.test); });
  Tally tally;
  std::set<size_t> kept;
  for (size_t index = 0; index < tests.size(); ++index) {
    if (!IsUsers(tests[index].test) && !tests[index].is_pinned) continue;
    tally.Add(GoalsOf(tests[index].test));
    kept.insert(index);
  }
  const std::vector<size_t> chosen = Choose(Contributions(tests, demands), tally);
  for (const size_t index : chosen) tally.Add(GoalsOf(tests[index].test));
  // Later choices can make an earlier one redundant.
  for (const size_t index : chosen) {
    const pb::Test& test = tests[index].test;
    tally.Remove(GoalsOf(test));
    if (tally.Needed(test, demands).empty()) continue;
    tally.Add(GoalsOf(test));
    kept.insert(index);
  }
  // One test shows that a call can end cleanly, even if it meets no label.
  if (kept.empty() && !tests.empty()) kept.insert(0);
  std::vector<Ledger::Entry> reduced;
  reduced.reserve(kept.size());
  for (const size_t index : kept) reduced.push_back(std::move(tests[index]));
  return reduced;
}

absl::StatusOr<std::vector<Ledger::Entry>> Polish(std::vector<Ledger::Entry> tests,
                                                  Replayer& replayer, absl::Duration budget,
                                                  const std::function<bool()>& hurried,
                                                  const Demands& demands) {
  tests = Reduce(std::move(tests), demands);
  const auto fresh = MoveToFront(tests, [](const Ledger::Entry& entry) { return entry.shrunk; });
  Tally tally;
  for (const Ledger::Entry& entry : tests) tally.Add(GoalsOf(entry.test));

  absl::Time deadline = absl::Now() + budget;
  for (auto entry = fresh; entry != tests.end(); ++entry) {
    const bool hurry = hurried();
    const absl::Time now = absl::Now();
    if (hurry) deadline = std::min(deadline, now + kHurriedBudget);
    entry->shrunk = !hurry;
    if (now >= deadline) continue;
    // Most tests need far less than an even share, so each may take two.
    const absl::Duration share = (deadline - now) * 2 / (tests.end() - entry + 1);
    tally.Remove(GoalsOf(entry->test));
    const absl::Status status = ShrinkTest(entry->test, tally.Needed(entry->test, demands),
                                           replayer, now + std::min(share, kLongestShrink));
    tally.Add(GoalsOf(entry->test));
    if (!status.ok() && !absl::IsCancelled(status)) return status;
  }
  // The tests' numbers, and the pairs chosen, should not depend on the order in which they came.
  const auto generated =
      MoveToFront(tests, [](const Ledger::Entry& entry) { return IsUsers(entry.test); });
  std::ranges::sort(generated, tests.end(), {}, [](const Ledger::Entry& entry) {
    return std::pair(GoalsOf(entry.test), entry.test.inputs());
  });
  return Reduce(std::move(tests), demands);
}

}  // namespace seacoral
