#include "seacoral/model/literals.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/path.h"

namespace seacoral {
namespace {

using absl::string_view;

constexpr char kBytes[] = "bytes ";

template <typename Real>
std::optional<long double> ParseReal(string_view text) {
  Real value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return end == text.end() && error == std::errc() ? std::optional<long double>(value)
                                                   : std::nullopt;
}

// For this type, libstdc++'s from_chars refuses subnormal numbers.
template <>
std::optional<long double> ParseReal<long double>(string_view text) {
  static locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string copy(text);
  char* end = nullptr;
  const long double value = strtold_l(copy.c_str(), &end, plain);
  return !copy.empty() && *end == '\0' && std::isfinite(value) ? std::optional(value)
                                                               : std::nullopt;
}

std::optional<long double> RealValue(string_view text) {
  if (absl::EndsWith(text, "INFINITY") || absl::EndsWith(text, "NAN"))
    return ParseReal<double>(text);
  if (absl::ConsumeSuffix(&text, "f")) return ParseReal<float>(text);
  return absl::ConsumeSuffix(&text, "L") ? ParseReal<long double>(text) : ParseReal<double>(text);
}

std::optional<absl::int128> IntegerValue(const Type& type, string_view text) {
  for (const Type::Enumerator& enumerator : type.enumerators) {
    if (enumerator.name == text) return enumerator.value;
  }
  if (std::string character; absl::ConsumePrefix(&text, "'")) {
    if (!absl::ConsumeSuffix(&text, "'") || !absl::CUnescape(text, &character) ||
        character.size() != 1)
      return std::nullopt;
    return character[0];
  }
  // SeaCoral writes none in hexadecimal, but people do.
  if (absl::uint128 value = 0;
      absl::StartsWithIgnoreCase(text, "0x") && absl::SimpleHexAtoi(text, &value)) {
    return absl::int128(value);
  }
  if (absl::int128 value = 0; absl::SimpleAtoi(text, &value)) return value;
  if (absl::uint128 value = 0; absl::SimpleAtoi(text, &value)) return absl::int128(value);
  return std::nullopt;
}

template <typename T>
std::string RealLiteral(absl::string_view bits, const char* suffix, const char* name) {
  const T value = static_cast<T>(ToReal(bits));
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

std::string IntegerLiteral(const Type& type, absl::int128 value) {
  const auto low = absl::Int128Low64(value);
  if (value < INT64_MIN || value > UINT64_MAX) {
    return absl::StrFormat("(%s)((unsigned __int128)0x%xu << 64 | 0x%xu)",
                           type.is_signed ? "__int128" : "unsigned __int128",
                           static_cast<uint64_t>(absl::Int128High64(value)), low);
  }
  // C has no negative literals, and the negation of these two does not fit.
  if (value == INT64_MIN) return "(-9223372036854775807 - 1)";
  if (value == INT32_MIN) return "(-2147483647 - 1)";
  if (value < 0) return absl::StrCat(static_cast<int64_t>(value));
  const bool needs_suffix = value > INT64_MAX || (!type.is_signed && value > INT32_MAX);
  return absl::StrCat(low, needs_suffix ? "u" : "");
}

}  // namespace

std::string Literal(const Type& type, absl::string_view bits) {
  if (type.kind == Type::kFloat) {
    if (bits.size() == kHost.float_size) return RealLiteral<float>(bits, "f", "float");
    if (bits.size() == kHost.double_size) return RealLiteral<double>(bits, "", "double");
    return RealLiteral<long double>(bits, "L", "long double");
  }
  const absl::int128 value = ToInteger(bits, type.is_signed);
  for (const Type::Enumerator& enumerator : type.enumerators) {
    if (enumerator.value == value) return enumerator.name;
  }
  if (IsPlainChar(type) && (absl::ascii_isprint(bits[0]) || bits[0] == '\n' || bits[0] == '\t')) {
    return CharacterLiteral(bits[0]);
  }
  return IntegerLiteral(type, value);
}

std::string ScalarText(const Type& type, string_view bits) {
  std::string literal = Literal(type, bits);
  if (type.kind == Type::kFloat) {
    return absl::StartsWith(literal, "SC_") ? kBytes + CStringLiteral(bits) : literal;
  }
  if (literal[0] == '\'' || (IsNamePart(literal[0]) && !absl::ascii_isdigit(literal[0])))
    return literal;
  std::ostringstream number;
  number.imbue(std::locale::classic());
  if (type.is_signed) {
    number << ToInteger(bits, true);
  } else {
    number << absl::uint128(ToInteger(bits, false));
  }
  return number.str();
}

std::optional<std::string> ScalarBits(const Type& type, string_view text) {
  if (type.kind == Type::kFloat) {
    if (absl::ConsumePrefix(&text, kBytes)) return TakeString(text);
    const std::optional<long double> value = RealValue(text);
    return value.has_value() ? std::optional(FromReal(*value, type.size)) : std::nullopt;
  }
  const std::optional<absl::int128> value =
      IsInteger(type) ? IntegerValue(type, text) : std::nullopt;
  if (!value.has_value()) return std::nullopt;
  const std::string bits = Normalize(type, 0, FromInteger(*value, sizeof *value));
  return ToInteger(bits, type.is_signed) == *value ? std::optional(bits) : std::nullopt;
}

bool LooksLikeScalar(string_view text) {
  const bool is_name =
      !text.empty() && !absl::ascii_isdigit(text[0]) && std::ranges::all_of(text, IsNamePart);
  return is_name || absl::StartsWith(text, kBytes) || RealValue(text).has_value() ||
         IntegerValue({}, text).has_value();
}

std::optional<std::string> TakeString(string_view& text) {
  if (!absl::StartsWith(text, "\"")) return std::nullopt;
  size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  std::string bytes;
  if (end >= text.size() || !absl::CUnescape(text.substr(1, end - 1), &bytes)) return std::nullopt;
  text.remove_prefix(end + 1);
  return bytes;
}

}  // namespace seacoral
