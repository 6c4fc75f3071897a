#include "lib/engine/campaign/closing.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "absl/time/clock.h"

namespace seacoral {
namespace {

constexpr double kShareOfLateSeeds = 0.3;
constexpr double kShareOfGrace = 0.07;
constexpr absl::Duration kLeastGrace = absl::Milliseconds(200);

// What a step takes for each item that it works on, and the most of the budget that it may claim.
struct Cost {
  absl::Duration each;
  double share = 0;

  absl::Duration For(size_t count, const Job& job) const {
    return std::min(each * count, (BudgetOf(job) + absl::Seconds(job.quota.spare)) * share);
  }
};

constexpr double kShareOfFaults = 0.08;
constexpr Cost kCostOfEvidence = {absl::Milliseconds(50), 0.03};
constexpr Cost kCostOfShrinking = {absl::Milliseconds(15), 0.12};
constexpr Cost kCostOfAdvice = {absl::Milliseconds(50), 0.06};
constexpr Cost kCostOfMutants = {absl::Milliseconds(40), 0.15};

// By step. Each counts one item more, so that none gets no time at all.
std::array<absl::Duration, 4> NeedsOf(const Job& job, const Ledger& ledger) {
  size_t suspects = 1;
  size_t preconditions = 1;
  for (const auto& [key, finding] : ledger.findings()) {
    suspects += finding.is_suspect() ? 1 : 0;
    preconditions += finding.grade() == pb::PRECONDITION && !finding.is_advised() ? 1 : 0;
  }
  const size_t tests = 1 + std::ranges::count(ledger.tests(), false, &Ledger::Entry::shrunk);
  const size_t mutants = job.mutation != nullptr ? 1 + job.mutation->own.size() : 0;
  return {kCostOfEvidence.For(suspects, job), kCostOfShrinking.For(tests, job),
          kCostOfAdvice.For(preconditions, job), kCostOfMutants.For(mutants, job)};
}

// More than this would do the step little good.
absl::Duration MostFor(ClosingStep step, const Job& job) {
  const absl::Duration shrinking = std::max(absl::Seconds(2), BudgetOf(job) / 4);
  if (step == ClosingStep::kEvidence) return shrinking / 5;
  if (step == ClosingStep::kShrinking) return shrinking;
  return step == ClosingStep::kMutants ? BudgetOf(job) : absl::InfiniteDuration();
}

}  // namespace

absl::Duration BudgetOf(const Job& job) {
  return absl::Seconds(std::min(
      job.settings.run.time * (job.late_seeds.empty() ? 1 : kShareOfLateSeeds), job.quota.seconds));
}

absl::Duration GraceOf(const Job& job) {
  return std::max(kLeastGrace, BudgetOf(job) * kShareOfGrace);
}

absl::Duration TimeToClose(const Job& job, const Ledger& ledger, absl::Duration faults) {
  const auto needs = NeedsOf(job, ledger);
  return std::accumulate(needs.begin(), needs.end(), Cost{faults, kShareOfFaults}.For(1, job));
}

absl::Duration TimeFor(ClosingStep step, const Job& job, const Ledger& ledger, absl::Time end) {
  const auto needs = NeedsOf(job, ledger);
  const auto* own = needs.begin() + static_cast<size_t>(step);
  const absl::Duration later = std::accumulate(own + 1, needs.end(), absl::ZeroDuration());
  const absl::Duration left = std::max(end - absl::Now(), absl::ZeroDuration());
  // With time to spare, a step may take all but twice what the later ones need.
  const absl::Duration share =
      later > absl::ZeroDuration() ? left * absl::FDivDuration(*own, *own + later) : left;
  return std::min(std::max(share, left - (2 * later)), MostFor(step, job));
}

}  // namespace seacoral
