#include "lib/c/unit/planned_calls.h"

#include <algorithm>

#include "lib/c/unit/types.h"

namespace seacoral {

std::vector<PlannedCall> PlannedCalls(const pb::InputModel& model, const Instance& instance) {
  std::vector<PlannedCall> calls;
  if (model.calls().empty()) return calls;
  // The set-up is drawn first.
  const std::vector<Instance::Leaf>& leaves = instance.holders[0].leaves;
  for (size_t i = 0; i < leaves.size(); ++i) {
    if (leaves[i].role != Instance::Leaf::Role::kUnion || leaves[i].member == 0) continue;
    const pb::Type::Field& step = model.types(leaves[i].type).fields(leaves[i].member);
    PlannedCall& planned = calls.emplace_back(&model.calls(step.call()), Instance::Reference{0, i});
    ++i;
    if (planned.call->may_repeat()) planned.times += static_cast<uint8_t>(leaves[i].bits[0]);
    for (const std::string& name : planned.call->arguments()) {
      planned.arguments.push_back(name.empty() ? std::nullopt
                                               : std::optional(Instance::Reference{0, ++i}));
    }
  }
  return calls;
}

bool IsBuilt(const std::vector<PlannedCall>& calls, uint32_t parameter) {
  return std::ranges::any_of(calls, [&](const PlannedCall& planned) {
    return planned.call->makes_object() && planned.call->object() == parameter;
  });
}

}  // namespace seacoral
