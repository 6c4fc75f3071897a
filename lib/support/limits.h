#ifndef SEACORAL_LIB_SUPPORT_LIMITS_H_
#define SEACORAL_LIB_SUPPORT_LIMITS_H_

#include <cstdint>

// Past these, input is refused before it can exhaust memory or the stack. docs/trust.md lists them.
namespace seacoral::limits {

inline constexpr uint64_t kFileMegabytes = 256;
// Of one translation unit, with those that macros take and make.
inline constexpr uint64_t kTokens = 10'000'000;
// The operators and keywords of a statement, with those of the statements around it.
inline constexpr uint64_t kNesting = 10'000;
// Of JSON's arrays and objects, and of TOML's dotted keys.
inline constexpr uint64_t kDataNesting = 256;
inline constexpr uint64_t kConditions = 1000;  // Of one decision.
inline constexpr uint64_t kInputMegabytes = 16;

}  // namespace seacoral::limits

#endif  // SEACORAL_LIB_SUPPORT_LIMITS_H_
