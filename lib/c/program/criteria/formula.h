#ifndef SEACORAL_LIB_C_PROGRAM_CRITERIA_FORMULA_H_
#define SEACORAL_LIB_C_PROGRAM_CRITERIA_FORMULA_H_

#include <cstddef>
#include <string>
#include <vector>

#include "lib/c/program/syntax.h"

namespace seacoral {

// The logic of a decision. Each condition stands in it once, whatever its text.

// A letter for each condition of a decision: T, F, or one of these.
using Values = std::string;
inline constexpr char kSkipped = '-';
inline constexpr char kAnyValue = '?';

inline char Letter(bool value) { return value ? 'T' : 'F'; }

// That a part of a formula has a value.
struct Claim {
  const Formula* part;
  bool value;
};
using Claims = std::vector<Claim>;

// What the other operands must be for a condition's value to reach the top of its formula. Each
// list goes outwards from the condition.
struct Route {
  Claims before;   // Evaluated before the condition.
  Claims after;    // Evaluated after it.
  Claims skipped;  // Not evaluated, since the condition has settled their operator.
  bool outcome = false;
};

Route RouteOf(const Formula& formula, size_t condition, bool value);

// What makes a condition active: flipping it alone flips the formula.
Claims Activation(const Formula& formula, size_t condition);

Claims Joined(Claims first, const Claims& second);

// Whether the formula is one condition, negated or not.
bool IsLone(const Formula& formula);

// How operators treat their right operands.
enum class Operands : bool { kShortCircuit, kAll };

// Each way for all the claims to hold, as letters written over `base`.
std::vector<Values> Ways(const Claims& claims, Operands operands, const Values& base);

// The number of those, which can be far too many to list.
double CountWays(const Claims& claims, Operands operands);

// Writes the letters that all those ways have in common when operators short-circuit.
void WriteCommon(const Claims& claims, Values& values);

// `values`, which has T or F for each condition, with kSkipped for those that C would skip.
Values AsEvaluated(const Formula& formula, Values values);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_CRITERIA_FORMULA_H_
