#include "seacoral/model/bits.h"

#include <algorithm>
#include <cstring>

#include "seacoral/model/target.h"

namespace seacoral {
namespace {

constexpr size_t kX87Bytes = 10;

template <typename T>
T Load(absl::string_view bits) {
  T value{};
  std::memcpy(&value, bits.data(), std::min(bits.size(), sizeof value));
  return value;
}

template <typename T>
std::string Store(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace

bool IsZero(absl::string_view bits) {
  return bits.find_first_not_of('\0') == absl::string_view::npos;
}

absl::int128 ToInteger(absl::string_view bits, bool is_signed) {
  const bool negative = is_signed && !bits.empty() && static_cast<int8_t>(bits.back()) < 0;
  std::string wide(bits);
  wide.resize(sizeof(absl::int128), negative ? '\xFF' : '\0');
  return absl::MakeInt128(Load<int64_t>(absl::string_view(wide).substr(8)), Load<uint64_t>(wide));
}

std::string FromInteger(absl::int128 value, size_t size) {
  return (Store(absl::Int128Low64(value)) + Store(absl::Int128High64(value))).substr(0, size);
}

long double ToReal(absl::string_view bits) {
  if (bits.size() == kHost.float_size) return Load<float>(bits);
  return bits.size() == kHost.double_size ? Load<double>(bits) : Load<long double>(bits);
}

std::string FromReal(long double value, size_t size) {
  if (size == kHost.float_size) return Store(static_cast<float>(value));
  if (size == kHost.double_size) return Store(static_cast<double>(value));
  std::string bits = Store(value);
  if (kHost.has_x87_long_double) std::fill(bits.begin() + kX87Bytes, bits.end(), '\0');
  return bits;
}

std::string Normalize(const Type& type, uint32_t width, absl::string_view bits) {
  if (type.kind == Type::kFloat) {
    std::string real =
        bits.size() == type.size ? std::string(bits) : FromReal(ToReal(bits), type.size);
    if (kHost.has_x87_long_double && real.size() == kHost.long_double_size) {
      const bool has_exponent = (real[8] | (real[9] & 0x7F)) != 0;
      real[7] = static_cast<char>((real[7] & 0x7F) | (has_exponent ? 0x80 : 0));
      std::fill(real.begin() + kX87Bytes, real.end(), '\0');
    }
    return real;
  }
  absl::int128 value = ToInteger(bits, type.is_signed);
  if (type.kind == Type::kBool) width = 1;
  if (width > 0 && width < 128) {
    const absl::uint128 span = absl::uint128(1) << static_cast<int>(width);
    const absl::uint128 low = absl::uint128(value) & (span - 1);
    value = absl::int128(type.is_signed && low >= span / 2 ? low - span : low);
  }
  return FromInteger(value, type.size);
}

std::string Extract(absl::string_view memory, uint64_t offset, const Type& type, uint32_t width) {
  if (width == 0) return Normalize(type, 0, memory.substr(offset / 8, type.size));
  std::string bits(type.size, '\0');
  for (uint32_t i = 0; i < width; ++i, ++offset) {
    const unsigned bit = static_cast<uint8_t>(memory[offset / 8]) >> offset % 8 & 1U;
    bits[i / 8] = static_cast<char>(bits[i / 8] | bit << i % 8);
  }
  return Normalize(type, width, bits);
}

}  // namespace seacoral
