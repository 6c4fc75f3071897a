#include "lib/c/grade/vary.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"

namespace seacoral {
namespace {

// The first searches get the most runs, so that a large unit costs little more than a small one.
constexpr int kFirstRuns = 400;
constexpr int kFewestRuns = 16;
constexpr int kHalfLife = 3;
constexpr int kMostEdits = 3;

std::vector<int64_t> ConstantsIn(const Contracts& contracts) {
  std::set<int64_t> constants;
  for (const Contracts::Clause& clause : contracts.clauses) {
    for (const absl::string_view word :
         absl::StrSplit(clause.predicate, absl::ByAnyChar(" ()[],"))) {
      if (int64_t value = 0; absl::SimpleAtoi(word, &value)) constants.insert(value);
    }
  }
  return {constants.begin(), constants.end()};
}

}  // namespace

Variations::Variations(Runner* runner, const Contracts& contracts)
    : runner_(*runner), tweaker_(runner->model(), ConstantsIn(contracts)) {}

std::vector<Instance> Variations::Around(const Instance& test, std::vector<uint32_t> wanted,
                                         absl::Time deadline) {
  const int runs = std::max(kFewestRuns, kFirstRuns * kHalfLife / (kHalfLife + searches_++));
  const Execution original = runner_.Run(test, {});
  std::vector<Instance> found;
  if (original.fault.kind() == "timeout") return found;
  const bool repairs = !wanted.empty();
  // The walk goes on from any test that is no further from the precondition than the last.
  const auto progress = [](const Execution& run) { return run.requires_held.value_or(UINT32_MAX); };
  uint32_t best = progress(original);
  Instance base = test;
  for (int i = 0; i < runs && absl::Now() < deadline && (!repairs || !wanted.empty()); ++i) {
    const bool starts_over = tweaker_.Below(8) == 0 && best == progress(original);
    Instance candidate = tweaker_.Tweak(starts_over ? test : base, kMostEdits);
    if (candidate.flat == base.flat) continue;
    const Execution run = runner_.Run(candidate, {.like = &original});
    const auto is_met = [&](uint32_t label) {
      return std::ranges::binary_search(run.labels, label);
    };
    const bool on_course = repairs ? std::ranges::any_of(wanted, is_met) : run.is_clean();
    if ((run.is_clean() && std::erase_if(wanted, is_met) > 0) ||
        (run.clause != nullptr && broken_.insert(run.clause).second)) {
      found.push_back(candidate);
    }
    if (on_course && progress(run) >= best) {
      best = progress(run);
      base = std::move(candidate);
    }
  }
  return found;
}

}  // namespace seacoral
