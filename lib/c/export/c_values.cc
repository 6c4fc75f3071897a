#include "lib/c/export/c_values.h"

#include <algorithm>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "lib/c/unit/bits.h"
#include "lib/c/unit/types.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::string_view;
using Kind = Destination::Kind;

constexpr char kBytes[] = "bytes ";

bool IsNamePart(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '$' || !absl::ascii_isascii(c);
}

template <typename Real>
std::optional<long double> Parse(string_view text) {
  Real value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return end == text.end() && error == std::errc() ? std::optional<long double>(value)
                                                   : std::nullopt;
}

// For this type, libstdc++'s from_chars refuses subnormal numbers.
template <>
std::optional<long double> Parse<long double>(string_view text) {
  static locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string copy(text);
  char* end = nullptr;
  const long double value = strtold_l(copy.c_str(), &end, plain);
  return !copy.empty() && *end == '\0' && std::isfinite(value) ? std::optional(value)
                                                               : std::nullopt;
}

std::optional<long double> RealValue(string_view text) {
  if (absl::EndsWith(text, "INFINITY") || absl::EndsWith(text, "NAN")) return Parse<double>(text);
  if (absl::ConsumeSuffix(&text, "f")) return Parse<float>(text);
  return absl::ConsumeSuffix(&text, "L") ? Parse<long double>(text) : Parse<double>(text);
}

std::optional<absl::int128> IntegerValue(const pb::Type& type, string_view text) {
  for (const pb::Type::Enumerator& enumerator : type.enumerators()) {
    if (enumerator.name() == text) return enumerator.value();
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

const pb::Type::Field* FindMember(const pb::InputModel& model, const pb::Type& record,
                                  string_view name) {
  for (const pb::Type::Field& field : record.fields()) {
    if (field.name() == name) return &field;
    const pb::Type::Field* inner =
        field.name().empty() ? FindMember(model, model.types(field.type()), name) : nullptr;
    if (inner != nullptr) return inner;
  }
  return nullptr;
}

class Follower {
 public:
  Follower(const pb::InputModel& model, uint32_t root) : model_(model), at_{.type = root} {}

  Destination Run(string_view before, string_view after) && {
    while (at_.kind == Kind::kFound && !(after.empty() && before.empty())) {
      if (after.empty() || absl::ConsumePrefix(&after, ")")) {
        while (absl::ConsumeSuffix(&before, "*")) Enter();
        if (!absl::ConsumeSuffix(&before, "(") && !before.empty()) at_.kind = Kind::kMalformed;
      } else if (uint64_t index = 0; absl::ConsumePrefix(&after, "[")) {
        const size_t end = after.find(']');
        if (end == string_view::npos || !absl::SimpleAtoi(after.substr(0, end), &index))
          return {Kind::kMalformed};
        after.remove_prefix(end + 1);
        const bool is_past =
            Type().kind() == pb::Type::ARRAY && Type().count() > 0 && index >= Type().count();
        is_past ? Miss() : Enter();
      } else {
        if (absl::ConsumePrefix(&after, "->")) {
          Enter();
        } else if (!absl::ConsumePrefix(&after, ".")) {
          return {Kind::kMalformed};
        }
        const string_view name =
            after.substr(0, std::ranges::find_if_not(after, IsNamePart) - after.begin());
        after.remove_prefix(name.size());
        Select(name);
      }
    }
    return at_;
  }

 private:
  const pb::Type& Type() const { return model_.types(static_cast<int>(at_.type)); }

  void Miss() {
    if (at_.kind == Kind::kFound) at_.kind = is_guessed_ ? Kind::kUnseen : Kind::kMisfit;
  }

  void Enter() {
    if (at_.kind != Kind::kFound) return;
    if (Type().kind() != pb::Type::POINTER && Type().kind() != pb::Type::ARRAY) return Miss();
    is_guessed_ |= Type().is_retyped();
    at_.type = Type().element();
    if (Type().size() == 0) at_.kind = Kind::kUnseen;
  }

  void Select(string_view name) {
    const pb::Type::Field* field = FindMember(model_, Type(), name);
    if (field == nullptr || name.empty()) return Miss();
    at_.type = field->type();
  }

  const pb::InputModel& model_;
  Destination at_;
  bool is_guessed_ = false;
};

}  // namespace

std::string ScalarText(const pb::Type& type, string_view bits) {
  std::string literal = Literal(type, bits);
  if (type.kind() == pb::Type::FLOAT) {
    return absl::StartsWith(literal, "SC_") ? kBytes + CStringLiteral(bits) : literal;
  }
  if (literal[0] == '\'' || (IsNamePart(literal[0]) && !absl::ascii_isdigit(literal[0])))
    return literal;
  std::ostringstream number;
  number.imbue(std::locale::classic());
  if (type.is_signed()) {
    number << ToInteger(bits, true);
  } else {
    number << absl::uint128(ToInteger(bits, false));
  }
  return number.str();
}

std::optional<std::string> ScalarBits(const pb::Type& type, string_view text) {
  if (type.kind() == pb::Type::FLOAT) {
    if (absl::ConsumePrefix(&text, kBytes)) return TakeString(text);
    const std::optional<long double> value = RealValue(text);
    return value.has_value() ? std::optional(FromReal(*value, type.size())) : std::nullopt;
  }
  const std::optional<absl::int128> value =
      IsInteger(type) ? IntegerValue(type, text) : std::nullopt;
  if (!value.has_value()) return std::nullopt;
  const std::string bits = Normalize(type, 0, FromInteger(*value, sizeof *value));
  return ToInteger(bits, type.is_signed()) == *value ? std::optional(bits) : std::nullopt;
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

Destination Follow(const pb::InputModel& model, uint32_t root, string_view before,
                   string_view after) {
  return Follower(model, root).Run(before, after);
}

}  // namespace seacoral
