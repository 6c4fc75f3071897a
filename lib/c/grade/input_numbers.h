#ifndef SEACORAL_LIB_C_GRADE_INPUT_NUMBERS_H_
#define SEACORAL_LIB_C_GRADE_INPUT_NUMBERS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/c/unit/c_unit.h"
#include "seacoral/model/edit.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// Who would choose a value in a real program.
enum class Origin : uint8_t {
  kArgument,  // The caller.
  kSetUp,     // The caller, in an earlier call.
  kAnswer,    // A function that a stub stands for.
  kData,      // The world outside: text, bytes, a register.
  kState,     // The program's own functions, though the test has set it by hand.
};

// One number of a test, or the length of one of its blocks.
struct InputNumber {
  bool is_real() const { return type != nullptr && type->kind == Type::kFloat; }
  // The range of its values that tests can try.
  long double least() const;
  long double greatest() const;

  // For an edit of the test that it is from.
  void Set(long double to, Edit& edit) const;

  size_t holder = 0;
  Path path;
  const Type* type = nullptr;  // Null for a length.
  uint32_t bit_width = 0;
  long double value = 0;
  Lvalue name;  // A length has that of its size, or else that of its block.
  Origin origin = Origin::kArgument;
};

Origin OriginOf(const CUnit& unit, const Instance& test, Instance::Reference leaf);

// Of the zeros in an array, only those at its ends are listed.
std::vector<InputNumber> NumbersOf(const CUnit& unit, const Instance& test);

// Nothing if the test would be the same, or no legal one.
std::optional<Instance> With(const InputModel& model, const Instance& test,
                             const InputNumber& number, long double value);

// Those of the number, and of what is computed from it, that a run with these labels has made.
std::vector<ValueFlow::Test> TestsMadeOf(const CUnit& unit, const InputNumber& number,
                                         const std::vector<uint32_t>& labels);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_INPUT_NUMBERS_H_
