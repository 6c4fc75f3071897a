#include "lib/c/grade/minimize.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "lib/c/grade/excuses.h"
#include "lib/c/grade/invent.h"
#include "lib/c/grade/shrink.h"

namespace seacoral {
namespace {

using Family = FindingKind::Family;

// Two operations on a line may fail alike, and a smaller test must not slip to the other.
bool KeepsFaultLabels(const Fault& fault, const Execution& run) {
  return std::ranges::all_of(fault.failure.labels, [&](uint32_t id) {
    const pb::Label& label = fault.unit.description.labels(static_cast<int>(id) - 1);
    return !label.needs_fault() || label.line() != fault.failure.fault.line() ||
           std::ranges::binary_search(run.labels, id);
  });
}

bool FailsAlike(const Fault& fault, const Execution& run) {
  return run.FailsLike(fault.failure) && KeepsFaultLabels(fault, run);
}

// What an access far out of bounds hits is chance, so this shrinks the values until the access is
// as near its object as it can be and still fail.
Execution BringNear(const Fault& far, Instance& test, absl::Time deadline) {
  Execution nearest = far.failure;
  const auto strays = [&](const Instance& candidate) {
    Execution run = far.Run(candidate);
    if (!run.FailsAtPlaceOf(far.failure) || !Strays(run) || !KeepsFaultLabels(far, run))
      return false;
    nearest = std::move(run);
    return true;
  };
  test = Shrink(far.model(), std::move(test), {strays, deadline, true});
  return nearest;
}

// Each test is graded by its own run, since that says which way it went.
std::optional<Diagnosis> Graded(const Fault& fault, Instance test) {
  const Execution run = fault.Run(test);
  if (!FailsAlike(fault, run)) return std::nullopt;
  Grading grading = Grade({fault.runner, fault.unit, run}, std::move(test));
  Execution fresh = fault.runner.Run(grading.instance, {.fresh = true});
  if (!fresh.FailsLike(fault.failure)) return std::nullopt;
  return Diagnosis{std::move(grading), std::move(fresh)};
}

bool IsDefect(const std::optional<Diagnosis>& diagnosis) {
  return diagnosis.has_value() && diagnosis->grading.grade == pb::DEFECT;
}

}  // namespace

std::optional<Diagnosis> Minimize(Runner& runner, const CUnit& unit, Instance test,
                                  Execution failure, absl::Time deadline) {
  if (Strays(failure)) failure = BringNear({runner, unit, failure}, test, deadline);
  const Fault fault = {runner, unit, failure};
  if (fault.family() == Family::kResource) return Diagnosis{Grade(fault, std::move(test)), failure};
  if (absl::Now() >= deadline) return Graded(fault, std::move(test));

  // Weighing the evidence takes many runs, so at first a smaller test only has to need no excuse.
  const auto is_excused = [&](Instance& candidate) {
    return FindExcuse(fault, candidate).has_value() ||
           !FilledByHand(fault.model(), candidate).empty();
  };
  const bool has_excuse = is_excused(test);
  const auto fails = [&](Instance candidate) {
    return FailsAlike(fault, fault.Run(candidate)) &&
           (has_excuse ||
            (FilledByHand(fault.model(), candidate).empty() && !is_excused(candidate)));
  };
  const absl::Duration time = deadline - absl::Now();
  const std::optional<Diagnosis> smallest =
      Graded(fault, Shrink(fault.model(), test, {fails, deadline}));
  if (IsDefect(smallest) || (has_excuse && smallest.has_value())) return smallest;
  const std::optional<Diagnosis> whole = Graded(fault, test);
  if (!IsDefect(whole)) return smallest.has_value() ? smallest : whole;
  const auto is_defect = [&](const Instance& candidate) {
    return IsDefect(Graded(fault, candidate));
  };
  const std::optional<Diagnosis> smaller =
      Graded(fault, Shrink(fault.model(), test, {is_defect, absl::Now() + time}));
  return IsDefect(smaller) ? smaller : whole;
}

}  // namespace seacoral
