#include "seacoral/model/test_value.h"

#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "lib/support/text.h"
#include "seacoral/model/literals.h"

namespace seacoral {
namespace {

std::pair<TestValue::Kind, std::string> Meaning(absl::string_view text, const Type* type) {
  using enum TestValue::Kind;
  absl::string_view rest = text;
  if (text == "NULL") return {kNull, ""};
  if (text == "{}") return {kZeros, ""};
  if (std::optional<std::string> bytes = TakeString(rest); bytes && rest.empty())
    return {kString, *bytes};
  rest = text;
  if (absl::ConsumePrefix(&rest, "&")) return {kAddress, std::string(rest)};
  if (absl::ConsumePrefix(&rest, "function ")) return {kFunction, std::string(rest)};
  if (absl::ConsumePrefix(&rest, "new[") && absl::ConsumeSuffix(&rest, "]"))
    return {kBlock, std::string(rest)};

  Type number = {.kind = Type::kInteger, .size = 16, .is_signed = true};
  if (type != nullptr) number.enumerators = type->enumerators;
  const std::optional<std::string> bits = ScalarBits(number, text);
  number.enumerators.clear();
  if (bits && (type == nullptr || type->kind != Type::kFloat))
    return {kInteger, ScalarText(number, *bits)};
  if (!ScalarBits({.kind = Type::kFloat, .size = sizeof(double)}, text))
    return {kOther, std::string(text)};
  // Only a NaN is written as its bytes.
  if (absl::StartsWith(text, "bytes ")) return {kReal, "NAN"};
  return {kReal, std::string(absl::StripSuffix(absl::StripSuffix(text, "f"), "L"))};
}

}  // namespace

TestValue ReadValue(std::string name, absl::string_view text, const Type* type) {
  auto [kind, value] = Meaning(text, type);
  return {std::move(name), std::move(value), kind, type != nullptr ? TypeText(*type) : "",
          std::string(text)};
}

std::string ValueText(const TestValue& value) {
  switch (value.kind) {
    case TestValue::Kind::kString:
      return CStringLiteral(value.value);
    case TestValue::Kind::kNull:
    case TestValue::Kind::kNotNull:
      return "NULL";
    case TestValue::Kind::kBlock:
      return absl::StrCat("new[", value.value, "]");
    case TestValue::Kind::kAddress:
      return "&" + value.value;
    case TestValue::Kind::kFunction:
      return "function " + value.value;
    case TestValue::Kind::kZeros:
      return "{}";
    default:
      return value.value;
  }
}

std::string TypeText(const Type& type) {
  return std::string(absl::StripAsciiWhitespace(type.spelling.prefix + type.spelling.suffix));
}

}  // namespace seacoral
