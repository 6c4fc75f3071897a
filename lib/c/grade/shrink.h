#ifndef SEACORAL_LIB_C_GRADE_SHRINK_H_
#define SEACORAL_LIB_C_GRADE_SHRINK_H_

#include <functional>

#include "absl/time/time.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

struct ShrinkOptions {
  std::function<bool(const Instance&)> still_holds;
  absl::Time deadline = absl::InfiniteFuture();
  bool values_only = false;  // Leave pointers and lengths as they are.
};

// The simplest variation found for which the property holds: few objects, short arrays, zeros,
// small and round numbers, printable text. The property's last true answer is for the result.
Instance Shrink(const InputModel& model, Instance instance, const ShrinkOptions& options);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_SHRINK_H_
