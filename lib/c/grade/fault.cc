#include "lib/c/grade/fault.h"

#include <algorithm>

namespace seacoral {

bool Strays(const Execution& run) {
  return KindNamed(run.fault.kind()).family == FindingKind::Family::kStray && !run.used_null();
}

int CostOf(const Instance& test) {
  constexpr size_t kLeavesOfSmallTest = 200;
  size_t leaves = 0;
  for (const Instance::Holder& holder : test.holders) leaves += holder.leaves.size();
  return static_cast<int>(1 + (leaves / kLeavesOfSmallTest));
}

Execution Fault::RunTreated(const Instance& test, size_t object, char treatment) const {
  const std::string treatments = std::string(object, SC_AS_IS) + treatment;
  return runner.Run(test, {.like = &failure, .treatments = treatments});
}

bool Fault::ShowsIn(const std::optional<Instance>& test) const {
  return test.has_value() && Run(*test).FailsLike(failure);
}

bool Fault::RecursIn(const Execution& run) const {
  return run.FailsLike(failure) || (run.FailsAtPlaceOf(failure) && Strays(run) && Strays(failure));
}

bool Fault::IsAvoidedBy(const Execution& run) const {
  return run.is_clean() || (run.is_failure() && !RecursIn(run));
}

bool Fault::IsApproachedBy(const Execution& run) const {
  return std::ranges::all_of(failure.labels, [&](uint32_t id) {
    const pb::Label& label = unit.description.labels(static_cast<int>(id) - 1);
    return label.needs_fault() || label.is_goal() || std::ranges::binary_search(run.labels, id);
  });
}

}  // namespace seacoral
