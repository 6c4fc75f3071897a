#include "lib/c/mutants/hunter.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "lib/c/grade/distinguish.h"
#include "lib/c/grade/invent.h"
#include "lib/c/grade/shrink.h"
#include "lib/c/mutants/notice.h"
#include "lib/c/replay/agreement.h"
#include "lib/support/status.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

using Mutants = MutantJudge::Mutants;

constexpr uint64_t kMostEdits = 3;
constexpr size_t kMostSeeds = 2000;
constexpr size_t kSeedsPerMutant = 24;
// A callee's mutant has had its own unit's attempts, so each of these counts as several.
constexpr int kWeightOfCallee = 8;
// After this many attempts on it, a mutant is run less often beside another's.
constexpr int kEagerAttempts = 40;
constexpr int kMostFalseAlarms = 12;
constexpr absl::Duration kLongestShrink = absl::Milliseconds(150);

bool EndsCleanly(Replayer& original, const Instance& test) {
  const absl::StatusOr<Trial> trial = original.Try(Serialize(test.inputs));
  return trial.ok() && trial->ending == Trial::Ending::kClean;
}

}  // namespace

Hunter::Hunter(const CUnit& mutants, Runner& runner)
    : unit_(mutants),
      runner_(runner),
      tweaker_(mutants.code.model,
               {mutants.vocabulary.numbers.begin(), mutants.vocabulary.numbers.end()}) {}

void Hunter::AddSeed(const Instance& test, const Execution& run, bool is_tried) {
  if (!known_.insert(test.flat).second) return;
  paths_.insert(run.choices.path);
  for (const uint32_t mutant : run.labels) trails_[mutant].seeds.push_back(seeds_.size());
  seeds_.push_back({test, run, is_tried});
}

Mutants Hunter::WorthSifting(const MutantJudge::Hunt& hunt, uint32_t target) {
  Mutants chosen;
  for (const uint32_t mutant : hunt.wanted) {
    const Trail& trail = trails_[mutant];
    const bool is_due =
        mutant == target || tweaker_.Below(1 + (trail.attempts / kEagerAttempts)) == 0;
    const bool is_trusted = tweaker_.Below(1 + (trail.false_alarms / kMostFalseAlarms * 8)) == 0;
    if (is_due && is_trusted) chosen.insert(chosen.end(), mutant);
  }
  return chosen;
}

// What a test would notice that asserts all that one run shows.
Mutants Hunter::Shown(const Instance& test, const std::vector<uint32_t>& suspects) {
  const Execution run = runner_.Run(test, {.observe = true});
  if (!run.is_clean()) return {};
  const Outcome expected = Agreement(unit_, test, {.first = run.outcome, .moved = run.outcome});
  return NoticedAmong(runner_, test, run, expected, suspects);
}

Instance Hunter::Smallest(const MutantJudge::Hunt& hunt, const Instance& test, const Execution& run,
                          const Mutants& shown) {
  const InputModel& model = unit_.code.model;
  const std::vector<uint32_t> suspects(shown.begin(), shown.end());
  const auto differs = [&](const Instance& smaller) {
    return runner_.Run(smaller, {.like = &run, .sifted = &shown}).differing == suspects &&
           EndsCleanly(hunt.original, smaller);
  };
  const auto shows = [&](const Instance& smaller) {
    return differs(smaller) && Shown(smaller, suspects) == shown;
  };
  // The quick look at memory nearly always leads to the same test as the slow one.
  Instance smallest = Shrink(model, test, {differs, absl::Now() + kLongestShrink});
  if (!shows(smallest)) smallest = Shrink(model, test, {shows, absl::Now() + kLongestShrink});
  if (const auto built = WithBuiltObjects(model, smallest, shows, absl::Now()))
    smallest = Shrink(model, *built, {shows, absl::Now() + kLongestShrink});
  const Instance distinct =
      Distinguish(runner_, smallest, absl::Now() + kLongestShrink / 3, differs);
  return distinct.flat != smallest.flat && shows(distinct) ? distinct : smallest;
}

absl::Status Hunter::Examine(const MutantJudge::Hunt& hunt, const Instance& test,
                             const Execution& like, uint32_t target) {
  const Mutants sifted = target != 0 ? WorthSifting(hunt, target) : hunt.wanted;
  const Execution run = runner_.Run(test, {.like = &like, .sifted = &sifted});
  if (!run.is_clean()) return runner_.status();
  const bool is_new_way =
      seeds_.size() < kMostSeeds && !paths_.contains(run.choices.path) &&
      std::ranges::any_of(
          run.labels,
          [&](uint32_t mutant) {
            return hunt.wanted.contains(mutant) && trails_[mutant].seeds.size() < kSeedsPerMutant;
          });
  if ((!is_new_way && run.differing.empty()) || !EndsCleanly(hunt.original, test))
    return absl::OkStatus();
  if (is_new_way) AddSeed(test, run, /*is_tried=*/true);
  if (run.differing.empty()) return absl::OkStatus();
  const Mutants shown = Shown(test, run.differing);
  if (!shown.empty())
    SC_RETURN_IF_ERROR(hunt.offer(Serialize(Smallest(hunt, test, run, shown).inputs)));
  for (const uint32_t mutant : run.differing)
    trails_[mutant].false_alarms += shown.contains(mutant) ? kMostFalseAlarms / 2 : 1;
  return runner_.status();
}

absl::Status Hunter::Run(const MutantJudge::Hunt& hunt) {
  for (size_t i = 0; i < seeds_.size() && absl::Now() < hunt.deadline; ++i) {
    if (std::exchange(seeds_[i].is_tried, true)) continue;
    SC_RETURN_IF_ERROR(Examine(hunt, seeds_[i].test, seeds_[i].run, 0));
  }
  const auto attempts = [&](uint32_t mutant) { return trails_[mutant].attempts; };
  while (!seeds_.empty() && !hunt.wanted.empty() && absl::Now() < hunt.deadline) {
    const uint32_t target = *std::ranges::min_element(hunt.wanted, {}, attempts);
    Trail& trail = trails_[target];
    if (trail.attempts >= hunt.attempts) break;
    const bool is_promising = hunt.own.contains(target) && !trail.seeds.empty();
    trail.attempts += is_promising ? 1 : kWeightOfCallee;
    const Seed& seed =
        seeds_[trail.seeds.empty() ? tweaker_.Below(seeds_.size())
                                   : trail.seeds[tweaker_.Below(trail.seeds.size())]];
    const Instance test = tweaker_.Tweak(seed.test, kMostEdits);
    if (!known_.contains(test.flat)) SC_RETURN_IF_ERROR(Examine(hunt, test, seed.run, target));
  }
  return absl::OkStatus();
}

}  // namespace seacoral
