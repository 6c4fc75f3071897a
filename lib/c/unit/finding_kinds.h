#ifndef SEACORAL_LIB_C_UNIT_FINDING_KINDS_H_
#define SEACORAL_LIB_C_UNIT_FINDING_KINDS_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace seacoral {

// A kind of runtime error in C.
struct FindingKind {
  enum class Family : uint8_t {
    kStray,    // An access outside its object. What it hits decides its name.
    kRelease,  // A wrong free.
    kCheck,    // A check of the program's own.
    kResource,
    kOther,
  };

  std::string_view name;
  Family family = Family::kOther;
  // What gcc's or Clang's sanitizers print when it happens; `|` parts alternatives.
  std::string_view signs;
};

inline constexpr std::string_view kStraySigns =
    "AddressSanitizer:|null pointer|misaligned address|out of bounds|insufficient space|"
    "pointer index expression|offset to 0x|offset from 0x";

inline constexpr std::string_view kContractViolation = "contract-violation";

// clang-format off
inline constexpr std::array kFindingKinds = std::to_array<FindingKind>({
    {"invalid-memory-address", FindingKind::Family::kStray, kStraySigns},
    {"heap-buffer-overflow", FindingKind::Family::kStray, "heap-buffer-overflow|use-after-poison|unknown-crash|-param"},
    {"heap-use-after-free", FindingKind::Family::kStray, "heap-use-after-free"},
    {"stack-buffer-overflow", FindingKind::Family::kStray, kStraySigns},
    {"stack-buffer-underflow", FindingKind::Family::kStray, kStraySigns},
    {"dynamic-stack-buffer-overflow", FindingKind::Family::kStray, kStraySigns},
    {"stack-use-after-return", FindingKind::Family::kStray, "stack-use-after-return|null pointer"},
    {"stack-use-after-scope", FindingKind::Family::kStray, "stack-use-after-scope"},
    {"global-buffer-overflow", FindingKind::Family::kStray, kStraySigns},
    {"pointer-overflow", FindingKind::Family::kStray, kStraySigns},
    {"negative-size-param", FindingKind::Family::kStray, kStraySigns},
    {"misaligned-pointer-use", FindingKind::Family::kOther, "misaligned address"},
    {"double-free", FindingKind::Family::kRelease, "double-free"},
    {"bad-free", FindingKind::Family::kRelease, "AddressSanitizer:"},
    {"memcpy-param-overlap", FindingKind::Family::kOther, "memcpy-param-overlap"},
    {"signed-integer-overflow", FindingKind::Family::kOther, "cannot be represented in type"},
    {"division-by-zero", FindingKind::Family::kOther, "division by zero|FPE"},
    {"invalid-shift", FindingKind::Family::kOther, "shift exponent|left shift of"},
    {"index-out-of-bounds", FindingKind::Family::kOther, "out of bounds for type"},
    {"float-cast-overflow", FindingKind::Family::kOther, "outside the range of representable"},
    {"invalid-bool-load", FindingKind::Family::kOther, "not a valid value for type"},
    {"non-positive-vla-index", FindingKind::Family::kOther, "variable length array bound"},
    {"invalid-builtin-use", FindingKind::Family::kOther, "which is not a valid argument"},
    {"function-type-mismatch", FindingKind::Family::kOther, "incorrect function type"},
    {"invalid-null-return", FindingKind::Family::kOther, "null pointer returned"},
    {"alignment-assumption", FindingKind::Family::kOther, "assumption of"},
    {"unreachable-call", FindingKind::Family::kOther, "unreachable program point"},
    {"assertion-failure", FindingKind::Family::kCheck, "Assertion"},
    {"abort", FindingKind::Family::kCheck, "killed by a signal"},
    {"oracle-failure", FindingKind::Family::kOther, "the oracle rejects"},
    {kContractViolation, FindingKind::Family::kCheck, "which break the contract"},
    {"timeout", FindingKind::Family::kResource, "still running"},
    {"stack-overflow", FindingKind::Family::kResource, "stack-overflow"},
});
// clang-format on

// ASan has further names, which it prints.
inline FindingKind KindNamed(std::string_view name) {
  const auto* found = std::ranges::find(kFindingKinds, name, &FindingKind::name);
  return found != kFindingKinds.end() ? *found : FindingKind{.name = name, .signs = name};
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_FINDING_KINDS_H_
