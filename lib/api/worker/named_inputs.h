#ifndef SEACORAL_LIB_API_WORKER_NAMED_INPUTS_H_
#define SEACORAL_LIB_API_WORKER_NAMED_INPUTS_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seacoral/model/input_name.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/value.h"
#include "seacoral/plugin/abi.h"

namespace seacoral {

// A unit's inputs as a plugin with no protobuf sees them.
class NamedInputs {
 public:
  struct Input {
    std::string name;  // As the plugin spells it.
    std::string model_name;
    uint32_t type = 0;
    bool is_global = false;
  };

  // The model must outlive this.
  explicit NamedInputs(const InputModel& model);

  const std::vector<Input>& inputs() const { return inputs_; }

  // Fails for a value that names no scalar of an input, or is too large for it.
  absl::StatusOr<TestInputs> MakeTest(std::span<const sc_value> values) const;

 private:
  std::vector<Input>::const_iterator Find(const InputName& name) const;

  const InputModel& model_;
  std::vector<Input> inputs_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_WORKER_NAMED_INPUTS_H_
