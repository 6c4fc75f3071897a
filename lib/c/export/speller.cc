#include "lib/c/export/speller.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/literals.h"

namespace seacoral {
namespace {

using Constant = Vocabulary::Constant;

constexpr size_t kListWidth = 64;
constexpr size_t kLongestText = 80;
constexpr int kNearLimit = 256;
constexpr int kLargeNumber = 1 << 24;

struct Limit {
  const char* name;
  uint64_t size;
  bool is_signed;
};
constexpr auto kLimits = std::to_array<Limit>({{"INT", 4, true},
                                               {"INT32", 4, true},
                                               {"UINT32", 4, false},
                                               {"UINT", 4, false},
                                               {"INT64", 8, true},
                                               {"LLONG", 8, true},
                                               {"UINT64", 8, false},
                                               {"ULLONG", 8, false}});

std::string JoinedFlags(const std::vector<Constant>& constants, uint64_t value) {
  std::vector<std::string> names;
  for (const Constant& flag : constants) {
    const auto bits = static_cast<uint64_t>(flag.value);
    if (flag.use != Constant::kFlag || flag.value <= 0 || (value & bits) != bits) continue;
    names.push_back(flag.text);
    value &= ~bits;
  }
  return value == 0 ? absl::StrJoin(names, " | ") : "";
}

}  // namespace

std::vector<std::string> Speller::KinOf(const std::string& subject) const {
  std::vector<std::string> kin = {subject};
  for (int steps = 0; steps < 2; ++steps) {
    const std::set<std::string> known(kin.begin(), kin.end());
    for (const auto& [to, from] : unit_.vocabulary.copies) {
      if (known.contains(to) != known.contains(from)) kin.push_back(known.contains(to) ? from : to);
    }
  }
  return kin;
}

bool Speller::AnyIn(const std::set<std::string>& subjects, const std::string& subject) const {
  return !subjects.empty() && std::ranges::any_of(KinOf(subject), [&](const std::string& name) {
    return subjects.contains(name);
  });
}

std::string Speller::NameOfValue(const std::string& subject, absl::int128 value) const {
  if (unit_.vocabulary.constants.empty()) return "";
  std::vector<Constant> constants;
  // Nearly every set of constants has a 0 and a 1, so a kin's names for these are seldom meant.
  for (const std::string& name : value == 0 || value == 1 ? std::vector{subject} : KinOf(subject)) {
    const auto found = unit_.vocabulary.constants.find(name);
    if (found != unit_.vocabulary.constants.end())
      constants.insert(constants.end(), found->second.begin(), found->second.end());
  }
  for (const Constant& constant : constants) {
    if (constant.value == value && (value != 0 || constant.use == Constant::kValue))
      return constant.text;
  }
  for (const Constant& bound : constants) {
    const bool is_ordinary = bound.value > 2 && bound.value < INT32_MAX;
    if (bound.use != Constant::kBound || !is_ordinary) continue;
    if (value == bound.value + 1) return bound.text + " + 1";
    if (value == bound.value - 1) return bound.text + " - 1";
  }
  return value > 0 ? JoinedFlags(constants, absl::Int128Low64(value)) : "";
}

std::string Speller::NameOfLimit(const Type& type, absl::int128 value) const {
  for (const Limit& limit : kLimits) {
    const std::string most = absl::StrCat(limit.name, "_MAX");
    const bool is_int = most == "INT_MAX" || most == "UINT_MAX";
    if ((is_int && limit.size != unit_.code.model.target.int_size) || limit.size != type.size ||
        limit.is_signed != type.is_signed || !unit_.standard_macros.contains(most))
      continue;
    const int bits = static_cast<int>(8 * type.size) - (type.is_signed ? 1 : 0);
    const absl::int128 greatest = (absl::int128(1) << bits) - 1;
    const auto near = [](const std::string& name, const char* sign, absl::int128 gap) {
      return gap == 0 ? name : absl::StrCat(name, sign, static_cast<int>(gap));
    };
    if (greatest - value < kNearLimit) return near(most, " - ", greatest - value);
    if (type.is_signed && value + greatest < kNearLimit)
      return near(absl::StrCat(limit.name, "_MIN"), " + ", value + greatest + 1);
  }
  return "";
}

std::string Speller::Spell(const std::string& subject, const Type& type,
                           const std::string& bits) const {
  if (type.kind == Type::kBool && unit_.standard_macros.contains("true"))
    return IsZero(bits) ? "false" : "true";
  if (type.kind != Type::kInteger || type.size > sizeof(uint64_t)) return Literal(type, bits);
  const absl::int128 value = ToInteger(bits, type.is_signed);
  for (const std::string& name : {NameOfValue(subject, value), NameOfLimit(type, value)}) {
    if (!name.empty()) return name;
  }
  if (value >= ' ' && value <= '~' && AnyIn(unit_.vocabulary.characters, subject))
    return Literal({.kind = Type::kInteger, .spelling = {"char"}, .is_character = true},
                   bits.substr(0, 1));
  const bool is_pattern =
      value > 9 && (IsMasked(subject) || (!type.is_signed && value > kLargeNumber));
  return is_pattern && !IsPlainChar(type) ? absl::StrFormat("0x%X", absl::Int128Low64(value))
                                          : Literal(type, bits);
}

std::string Speller::List(const std::string& subject, const Type& type,
                          const std::vector<std::string>& elements) const {
  size_t count = elements.size();
  // A few zeros at the end are listed, since a reader may not know that they would be implied.
  while (count > 8 && IsZero(elements[count - 1])) --count;
  std::string text = "{";
  size_t line_start = 0;
  for (size_t i = 0; i < count; ++i) {
    const bool is_full = text.size() - line_start > kListWidth;
    if (is_full) line_start = text.size();
    absl::StrAppend(&text, i == 0 ? "" : is_full ? ",\n" : ", ", Spell(subject, type, elements[i]));
  }
  return text + "}";
}

std::optional<std::string> Speller::Text(const std::string& subject, const Type& type,
                                         const std::vector<std::string>& elements) const {
  const std::string bytes = absl::StrJoin(elements, "");
  const size_t printable = std::ranges::count_if(
      bytes, [](char c) { return absl::ascii_isprint(c) || absl::ascii_isspace(c); });
  const bool is_text = type.size == 1 && bytes.size() <= kLongestText &&
                       2 * printable >= bytes.size() &&
                       (IsPlainChar(type) || AnyIn(unit_.vocabulary.characters, subject));
  return is_text ? std::optional(CStringLiteral(bytes)) : std::nullopt;
}

std::string Speller::SubjectOf(const Instance& test, const Outcome::Place& place) const {
  const std::string name = NameOf(unit_.code.model, test, place);
  return name.empty() ? unit_.code.entry.name + "()" : name;
}

std::string Speller::SubjectOf(const Instance& test, Instance::Reference leaf) const {
  const Lvalue lvalue = LvalueOf(unit_.code.model, test, leaf);
  absl::string_view stub = absl::StripPrefix(lvalue.root, "sc_");
  const bool is_answer = lvalue.LastName() == "result" && absl::ConsumeSuffix(&stub, "_answers");
  return is_answer ? absl::StrCat(stub, "()") : lvalue.LastName();
}

}  // namespace seacoral
