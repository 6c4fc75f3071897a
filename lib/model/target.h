#ifndef SEACORAL_MODEL_TARGET_H_
#define SEACORAL_MODEL_TARGET_H_

#include <bit>
#include <cfloat>
#include <cstdint>
#include <type_traits>

namespace seacoral {

// The machine whose types a unit is laid out for. Sizes are in bytes. The defaults are the host's,
// and nothing else in SeaCoral asks the compiler for them.
struct Target {
  uint32_t int_size = sizeof(int);
  uint32_t long_size = sizeof(long);  // NOLINT(google-runtime-int)
  uint32_t pointer_size = sizeof(void*);
  uint32_t float_size = sizeof(float);
  uint32_t double_size = sizeof(double);
  uint32_t long_double_size = sizeof(long double);
  bool has_x87_long_double = LDBL_MANT_DIG == 64;
  bool is_char_signed = std::is_signed_v<char>;
  bool is_big_endian = std::endian::native == std::endian::big;
  uint32_t long_long_alignment = alignof(int64_t);
};

inline constexpr Target kHost;

// Code for a smaller machine runs in a 32-bit process. Each file that is linked with it has a
// second build for that, whose name ends with this.
inline const char* BuildSuffix(const Target& target) {
  return target.pointer_size == kHost.pointer_size ? "" : "32";
}

}  // namespace seacoral

#endif  // SEACORAL_MODEL_TARGET_H_
