#ifndef SEACORAL_LIB_C_UNIT_POINTER_RULES_H_
#define SEACORAL_LIB_C_UNIT_POINTER_RULES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/program/program.h"
#include "lib/config/settings.h"

namespace seacoral {

// The step of a path that goes to what a pointer points to, or to an array's elements.
inline constexpr char kElementStep[] = "[_]";

// One thing that the user has stated of the inputs at one path.
struct PointerRule {
  enum class Effect : uint8_t { kArray, kString, kNonNull, kFixed, kSized, kSize };

  Effect effect = Effect::kArray;
  std::string record;  // "struct T" if the path starts at every T; empty if at a variable.
  // Names, then any kElementStep. An element step between two names is left out.
  std::vector<std::string> steps;
  uint64_t count = 0;   // For kFixed.
  uint32_t length = 0;  // For kSized and kSize: which length they have in common.
  std::string key;      // Where it was stated; empty if in the entry point's declaration.
  std::string text;     // As it was written.
};

struct PointerRules {
  std::vector<PointerRule> rules;
  uint32_t lengths = 0;
};

// The rules of [pointer-handling], after those that the entry point's parameters state.
absl::StatusOr<PointerRules> ReadPointerRules(const Settings::Pointers& settings,
                                              const Function& entry);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_POINTER_RULES_H_
