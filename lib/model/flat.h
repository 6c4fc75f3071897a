#ifndef SEACORAL_MODEL_FLAT_H_
#define SEACORAL_MODEL_FLAT_H_

#include <cstdint>
#include <set>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// The flat form of a test is the bytes that the harness draws, in order. An instance has both
// forms, so these convert either way. They fail for inputs past a bound that the user set, or past
// a ceiling.

absl::StatusOr<Instance> Instantiate(const InputModel& model, const TestInputs& inputs);

// The same, but the test is changed to follow all likely lengths other than these.
absl::StatusOr<Instance> Instantiate(const InputModel& model, const TestInputs& inputs,
                                     const std::set<uint32_t>& may_depart);

// From the bytes of a stored test, which are a CInputs. Fails with kDataLoss if they are malformed.
absl::StatusOr<Instance> InstantiateStored(const InputModel& model, absl::string_view stored);

// Missing bytes are zero, and bytes left over are ignored.
absl::StatusOr<Instance> InstantiateFlat(const InputModel& model, absl::string_view flat);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_FLAT_H_
