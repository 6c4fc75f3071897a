#ifndef SEACORAL_LIB_C_GRADE_INVENT_H_
#define SEACORAL_LIB_C_GRADE_INVENT_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "absl/time/time.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// The parameters whose objects the test fills in field by field, though the project's own functions
// could build them.
std::vector<uint32_t> FilledByHand(const InputModel& model, const Instance& instance);

// A test like this one that `holds` of, with those objects built by calls. It tries a fixed number
// of short sequences, the same ones each time.
std::optional<Instance> WithBuiltObjects(const InputModel& model, const Instance& instance,
                                         const std::function<bool(const Instance&)>& holds,
                                         absl::Time deadline = absl::InfiniteFuture());

// A test of small values and no NULL that `holds` of, found in the same way.
std::optional<Instance> PlainTest(const InputModel& model,
                                  const std::function<bool(const Instance&)>& holds);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_INVENT_H_
