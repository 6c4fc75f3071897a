#ifndef SEACORAL_LIB_C_UNIT_PLANNED_CALLS_H_
#define SEACORAL_LIB_C_UNIT_PLANNED_CALLS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "lib/c/unit/instance.h"
#include "seacoral/c_unit.pb.h"

namespace seacoral {

// A call that a test makes before the entry point's.
struct PlannedCall {
  const pb::InputModel::Call* call = nullptr;
  Instance::Reference choice;  // The union that says so.
  uint32_t times = 1;
  std::vector<std::optional<Instance::Reference>> arguments;  // Nothing for the object.
};

// In their order.
std::vector<PlannedCall> PlannedCalls(const pb::InputModel& model, const Instance& instance);

bool IsBuilt(const std::vector<PlannedCall>& calls, uint32_t parameter);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_PLANNED_CALLS_H_
