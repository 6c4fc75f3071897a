#ifndef SEACORAL_LIB_C_PROGRAM_VALUE_USES_H_
#define SEACORAL_LIB_C_PROGRAM_VALUE_USES_H_

#include <compare>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace seacoral {

// Where a function's values go, and which of them it tests. Grading takes its evidence from this.
// A value is named by the functions below, or by its own name if it is a global. A pointer and what
// it points to are one value.
struct ValueUses {
  struct Test {
    enum Kind : uint8_t {
      kCondition,   // Any that is none of the others, such as a loop's.
      kRangeCheck,  // An ordering comparison that chooses what is done.
      kAssumption,  // An sc_assume.
    };
    auto operator<=>(const Test&) const = default;

    std::string value;
    Kind kind = kCondition;
    uint32_t line = 0;
  };

  std::set<std::pair<std::string, std::string>> feeds;  // The second is computed from the first.
  std::set<Test> tests;
  std::set<std::string> written_members;
  std::vector<std::pair<uint32_t, uint32_t>> loops;  // Their first and last lines, outermost first.
};

// Of a parameter or a local variable. The result has the empty name, and an argument its number.
inline std::string LocalValue(const std::string& function, const std::string& name) {
  return function + "#" + name;
}

inline std::string MemberValue(const std::string& name) { return "." + name; }

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_VALUE_USES_H_
