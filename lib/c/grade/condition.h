#ifndef SEACORAL_LIB_C_GRADE_CONDITION_H_
#define SEACORAL_LIB_C_GRADE_CONDITION_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/c/grade/input_numbers.h"
#include "lib/c/unit/c_unit.h"
#include "seacoral/model/instance.h"

namespace seacoral {

// The numbers of a test by their names. A pointer is 0 if NULL, and equal to those that share its
// block.
using InputValues = std::map<Lvalue, long double>;
InputValues ValuesOf(const CUnit& unit, const Instance& test);

// Something about the inputs that project.assume can state.
struct Condition {
  std::string text;   // In C.
  std::string bound;  // If not empty, a later condition with the same one is the tighter.
  std::function<bool(const InputValues&)> holds;
};

enum class Relation : uint8_t { kDiffers, kAtLeast, kAtMost, kBelow };

// Each gives nothing if the entry point's file cannot name the input, or not safely.
std::optional<Condition> NotNull(const CUnit& unit, const Lvalue& pointer);
std::optional<Condition> Apart(const CUnit& unit, const Lvalue& pointer, const Lvalue& other);
std::optional<Condition> IsEnumerator(const CUnit& unit, const Lvalue& name, const Type& type);
std::optional<Condition> Compared(const CUnit& unit, const InputNumber& number, Relation relation,
                                  long double constant);
std::optional<Condition> Compared(const CUnit& unit, const InputNumber& number, Relation relation,
                                  const InputNumber& other);

// Why a fault is a precondition.
struct Blame {
  std::string explanation;
  std::string
      subject;  // As rte.trust names the input. It rules the fault out if no condition does.
  std::vector<Condition> conditions;
  std::optional<Instance> mended;  // A test like the failing one that keeps to them.
  bool incidental = false;
  bool is_suspect = false;
};

// The name by which rte.trust knows the input: a parameter, a global, a stub or an earlier call.
std::string SubjectOf(const UnitCode& unit, const Lvalue& name);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_CONDITION_H_
