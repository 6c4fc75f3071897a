#ifndef SEACORAL_MODEL_WIRE_H_
#define SEACORAL_MODEL_WIRE_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "seacoral/model/outcome.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/value.h"

namespace seacoral {

// Between the model and the messages of seacoral/c_unit.proto, which cross the plugin ABI and go
// into the store. No other file of the model knows protobuf.

namespace pb {
class CInputs;
class CUnit;
}  // namespace pb

pb::CUnit ToMessage(const UnitCode& code);
std::shared_ptr<const UnitCode> ReadUnitCode(const pb::CUnit& message);

pb::CInputs ToMessage(const TestInputs& inputs);
TestInputs ReadInputs(const pb::CInputs& message);

// As the bytes of Test.inputs and Test.outcome. Parsing fails with kDataLoss.
std::string Serialize(const TestInputs& inputs);
std::string Serialize(const Outcome& outcome);
absl::StatusOr<TestInputs> ParseInputs(absl::string_view bytes);
absl::StatusOr<Outcome> ParseOutcome(absl::string_view bytes);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_WIRE_H_
