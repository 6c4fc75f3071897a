#include "lib/c/grade/remedy.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "lib/c/grade/tweak.h"
#include "lib/config/toml_file.h"

namespace seacoral {
namespace {

// Conditions that keep on growing describe examples, and not the fault.
constexpr int kMostAdditions = 6;
constexpr int kMostChallenges = 240;
constexpr int kRandomRuns = 60;
constexpr int kMostCost = 3;
constexpr int kMostGradings = 10;
constexpr uint64_t kEditsPerChallenge = 3;

}  // namespace

bool Remedy::Allows(const Instance& test) const {
  const InputValues values = ValuesOf(unit_, test);
  return std::ranges::all_of(conditions_, [&](const Condition& one) { return one.holds(values); });
}

void Remedy::Add(const Grading& grading) {
  const Blame& blame = grading.blame;
  if (grading.grade != pb::PRECONDITION || trusted_.contains(blame.subject) ||
      trusted_.contains(unit_.code.entry.name) || IsTrusted(unit_, grading) ||
      !Allows(grading.instance))
    return;
  // To grade the variations of a large test would take longer than the whole search.
  if (CostOf(grading.instance) <= kMostCost)
    bases_.push_back(blame.mended.value_or(grading.instance));
  const bool is_endless = !blame.conditions.empty() && ++additions_ > kMostAdditions;
  if (is_endless) conditions_.erase(conditions_.begin() + 1, conditions_.end());
  if (blame.conditions.empty() || is_endless) {
    trusted_.insert(is_endless ? unit_.code.entry.name : blame.subject);
    return;
  }
  const InputValues values = ValuesOf(unit_, grading.instance);
  for (const Condition& condition : blame.conditions) {
    const auto known = std::ranges::find_if(conditions_, [&](const Condition& other) {
      return other.text == condition.text ||
             (!other.bound.empty() && other.bound == condition.bound);
    });
    if (known == conditions_.end()) {
      conditions_.push_back(condition);
    } else if (!condition.holds(values)) {
      *known = condition;
    }
  }
}

void Remedy::Try(const Fault& fault, const std::optional<Instance>& test) {
  runs_ += test.has_value() ? CostOf(*test) : 1;
  if (absl::Now() >= deadline_) runs_ = kMostChallenges + 1;
  if (!test.has_value() || gradings_ == kMostGradings || runs_ > kMostChallenges || !Allows(*test))
    return;
  const Execution run = fault.Run(*test);
  if (!run.FailsAtPlaceOf(fault.failure) || run.fault.kind() != fault.failure.fault.kind()) return;
  ++gradings_;
  Add(Grade({fault.runner, unit_, run}, *test));
}

void Remedy::TryEachInput(const Fault& fault, const Instance& base) {
  const InputModel& model = fault.model();
  Try(fault, base);
  for (const Instance::Reference at : LeavesOf(base, Instance::Leaf::Role::kPointer)) {
    if (runs_ < kMostChallenges) Try(fault, Edit(model, base).SetTarget(at, std::nullopt).Finish());
  }
  if (fault.failure.used_null()) return;
  for (const InputNumber& number : NumbersOf(unit_, base)) {
    if (number.origin == Origin::kData || number.type == nullptr ||
        runs_ >= kMostChallenges - kRandomRuns)
      continue;
    for (const long double value : {number.least(), number.greatest(), -1.0L, 0.0L})
      Try(fault, With(model, base, number, value));
  }
}

void Remedy::SearchAgainst(const Fault& fault, absl::Time deadline) {
  deadline_ = deadline;
  // NOLINTNEXTLINE(modernize-loop-convert): a test that fails adds another base.
  for (size_t i = 0; i < bases_.size() && runs_ < kMostChallenges - kRandomRuns; ++i)
    TryEachInput(fault, Instance(bases_[i]));
  const std::set<int64_t>& constants = unit_.vocabulary.numbers;
  Tweaker tweaker(fault.model(), {constants.begin(), constants.end()});
  for (int i = 0; i < kRandomRuns && runs_ < kMostChallenges && !bases_.empty(); ++i)
    Try(fault, tweaker.Tweak(bases_[tweaker.Below(bases_.size())], kEditsPerChallenge));
}

void Remedy::WriteTo(pb::Finding& finding) const {
  finding.clear_conditions();
  for (const Condition& condition : conditions_) finding.add_conditions(condition.text);
  finding.mutable_trusted()->Assign(trusted_.begin(), trusted_.end());
  finding.set_remedy(
      absl::StrCat("[function.", TomlString(unit_.description.entrypoint()), "]",
                   TomlList("assume", {finding.conditions().begin(), finding.conditions().end()}),
                   TomlList("trust", {trusted_.begin(), trusted_.end()})));
}

}  // namespace seacoral
