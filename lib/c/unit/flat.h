#ifndef SEACORAL_LIB_C_UNIT_FLAT_H_
#define SEACORAL_LIB_C_UNIT_FLAT_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "seacoral/c_unit.pb.h"

namespace seacoral {

// A test's flat form is the bytes that the harness draws, in order. It does not depend on bounds.
// Both conversions fail for inputs past a bound that the user set, or past a ceiling.

// Missing bytes are zero, and bytes left over are ignored.
absl::StatusOr<pb::CInputs> FromFlat(const pb::InputModel& model, absl::string_view flat);

absl::StatusOr<std::string> ToFlat(const pb::InputModel& model, const pb::CInputs& inputs);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_FLAT_H_
