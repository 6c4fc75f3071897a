#include "lib/c/unit/bits.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr bool kHasX87 = LDBL_MANT_DIG == 64;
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

template <typename T>
std::string RealLiteral(absl::string_view bits, const char* suffix, const char* name) {
  const T value = Load<T>(bits);
  const char* sign = std::signbit(value) ? "-" : "";
  if (std::isinf(value)) return absl::StrCat(sign, "INFINITY");
  if (std::isnan(value)) {
    if (FromReal(std::copysign(NAN, value), sizeof value) == bits) return absl::StrCat(sign, "NAN");
    return absl::StrCat("SC_FROM_BYTES(", name, ", ", CStringLiteral(bits), ")");
  }
  std::array<char, 64> buffer{};
  std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return text + suffix;
}

std::string CharacterLiteral(char c) {
  if (c == '\'') return R"('\'')";
  if (c == '"') return "'\"'";
  const std::string quoted = CStringLiteral(std::string(1, c));
  return absl::StrCat("'", quoted.substr(1, quoted.size() - 2), "'");
}

std::string IntegerLiteral(const pb::Type& type, absl::int128 value) {
  const auto low = absl::Int128Low64(value);
  if (value < INT64_MIN || value > UINT64_MAX) {
    return absl::StrFormat("(%s)((unsigned __int128)0x%xu << 64 | 0x%xu)",
                           type.is_signed() ? "__int128" : "unsigned __int128",
                           static_cast<uint64_t>(absl::Int128High64(value)), low);
  }
  // C has no negative literals, and the negation of these two does not fit.
  if (value == INT64_MIN) return "(-9223372036854775807 - 1)";
  if (value == INT32_MIN) return "(-2147483647 - 1)";
  if (value < 0) return absl::StrCat(static_cast<int64_t>(value));
  const bool needs_suffix = value > INT64_MAX || (!type.is_signed() && value > INT32_MAX);
  return absl::StrCat(low, needs_suffix ? "u" : "");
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
  if (bits.size() == sizeof(float)) return Load<float>(bits);
  return bits.size() == sizeof(double) ? Load<double>(bits) : Load<long double>(bits);
}

std::string FromReal(long double value, size_t size) {
  if (size == sizeof(float)) return Store(static_cast<float>(value));
  if (size == sizeof(double)) return Store(static_cast<double>(value));
  std::string bits = Store(value);
  if (kHasX87) std::fill(bits.begin() + kX87Bytes, bits.end(), '\0');
  return bits;
}

std::string Normalize(const pb::Type& type, uint32_t width, absl::string_view bits) {
  if (type.kind() == pb::Type::FLOAT) {
    std::string real =
        bits.size() == type.size() ? std::string(bits) : FromReal(ToReal(bits), type.size());
    if (kHasX87 && real.size() == sizeof(long double)) {
      const bool has_exponent = (real[8] | (real[9] & 0x7F)) != 0;
      real[7] = static_cast<char>((real[7] & 0x7F) | (has_exponent ? 0x80 : 0));
      std::fill(real.begin() + kX87Bytes, real.end(), '\0');
    }
    return real;
  }
  absl::int128 value = ToInteger(bits, type.is_signed());
  if (type.kind() == pb::Type::BOOL) width = 1;
  if (width > 0 && width < 128) {
    const absl::uint128 span = absl::uint128(1) << static_cast<int>(width);
    const absl::uint128 low = absl::uint128(value) & (span - 1);
    value = absl::int128(type.is_signed() && low >= span / 2 ? low - span : low);
  }
  return FromInteger(value, type.size());
}

std::string Extract(absl::string_view memory, uint64_t offset, const pb::Type& type,
                    uint32_t width) {
  if (width == 0) return Normalize(type, 0, memory.substr(offset / 8, type.size()));
  std::string bits(type.size(), '\0');
  for (uint32_t i = 0; i < width; ++i, ++offset) {
    const unsigned bit = static_cast<uint8_t>(memory[offset / 8]) >> offset % 8 & 1U;
    bits[i / 8] = static_cast<char>(bits[i / 8] | bit << i % 8);
  }
  return Normalize(type, width, bits);
}

std::string Literal(const pb::Type& type, absl::string_view bits) {
  if (type.kind() == pb::Type::FLOAT) {
    if (bits.size() == sizeof(float)) return RealLiteral<float>(bits, "f", "float");
    if (bits.size() == sizeof(double)) return RealLiteral<double>(bits, "", "double");
    return RealLiteral<long double>(bits, "L", "long double");
  }
  const absl::int128 value = ToInteger(bits, type.is_signed());
  for (const pb::Type::Enumerator& enumerator : type.enumerators()) {
    if (enumerator.value() == value) return enumerator.name();
  }
  // Signed and unsigned char are mostly small numbers; plain char is text.
  const bool is_text = type.is_character() && type.spelling().prefix().starts_with("char");
  if (is_text && (absl::ascii_isprint(bits[0]) || bits[0] == '\n' || bits[0] == '\t')) {
    return CharacterLiteral(bits[0]);
  }
  return IntegerLiteral(type, value);
}

}  // namespace seacoral
