#ifndef SEACORAL_LIB_C_SEEDS_CALL_MEMORY_H_
#define SEACORAL_LIB_C_SEEDS_CALL_MEMORY_H_

#include <cstdint>
#include <functional>
#include <string>

#include "absl/strings/string_view.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/value.h"

namespace seacoral {

// What a function can reach when it is called. Each view is empty if the bytes are not known, and
// must last until the reading is over.
struct CallMemory {
  std::function<absl::string_view(const std::string& variable, bool is_parameter)> named;
  std::function<absl::string_view(uint64_t address)> at;  // Up to the end of its object.
  std::function<std::string(uint64_t address)> function_at = [](uint64_t) { return ""; };
};

// The inputs of the call, as far as the model can say them. What is past a bound is cut off, and a
// pointer to unknown bytes is NULL.
TestInputs InputsOf(const CallMemory& call, const InputModel& model);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_SEEDS_CALL_MEMORY_H_
