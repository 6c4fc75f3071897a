#include "lib/c/contracts/term.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Kind = Term::Kind;

constexpr int64_t kExactInFloat = 1 << 24;

bool InWord(char c) { return absl::ascii_isalnum(c) || c == '_' || c == '\\'; }

size_t TokenLength(absl::string_view text) {
  for (const absl::string_view symbol : {"<==>", "<-->", "==>", "-->", "->", "..", "<<", ">>",
                                         "<=", ">=", "==", "!=", "&&", "||", "^^"}) {
    if (absl::StartsWith(text, symbol)) return symbol.size();
  }
  size_t length = 1;
  if (text[0] == '\'' || text[0] == '"') {
    while (length < text.size() && text[length] != text[0]) length += text[length] == '\\' ? 2 : 1;
    return std::min(length + 1, text.size());
  }
  const bool is_number = absl::ascii_isdigit(text[0]);
  while (InWord(text[0]) && length < text.size() &&
         (InWord(text[length]) || (is_number && text[length] == '.'))) {
    ++length;
  }
  return length;
}

int Nesting(const std::string& token) {
  if (token == "(" || token == "[" || token == "{") return 1;
  return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

// Of the bracket that the tokens start with.
size_t Closer(Tokens tokens) {
  size_t at = 0;
  for (int depth = Nesting(tokens[0]); depth > 0 && ++at < tokens.size();) {
    depth += Nesting(tokens[at]);
  }
  return at;
}

bool Fits(const Term& term, int64_t greatest) {
  return term.kind == Kind::kInteger && term.least >= -greatest - 1 && term.greatest <= greatest;
}

bool IsConstant(const Term& term) {
  return term.kind == Kind::kInteger && term.least == term.greatest;
}

std::optional<Term> Constant(absl::int128 value) {
  if (value < INT64_MIN || value > UINT64_MAX) return std::nullopt;
  std::string text = StrCat(static_cast<int64_t>(value));
  if (value > INT64_MAX) text = StrCat(static_cast<uint64_t>(value), "ULL");
  if (value == INT64_MIN) text = StrCat("(", -INT64_MAX, " - 1)");
  return Term{Kind::kInteger, text, value, value};
}

std::optional<Term> Number(const std::string& token) {
  char* end = nullptr;
  errno = 0;
  const uint64_t integer = std::strtoull(token.c_str(), &end, 0);
  if (absl::string_view(end).find_first_not_of("uUlL") == absl::string_view::npos) {
    return errno == 0 ? Constant(integer) : std::nullopt;
  }
  // In ACSL 0.1 is a tenth, which no float is.
  const long double real = std::strtold(token.c_str(), &end);
  if (*end != '\0' || real != static_cast<float>(real)) return std::nullopt;
  return Term{Kind::kReal, token};
}

Term Lvalue(std::string text, const Type& type, std::vector<std::string> followed) {
  Term term = {.text = std::move(text), .type = &type, .followed = std::move(followed)};
  if (type.kind == Type::kFloat) term.kind = Kind::kReal;
  if (type.kind == Type::kPointer) term.kind = Kind::kPointer;
  if (IsInteger(type) && type.size <= sizeof(int64_t)) {
    const absl::int128 count = absl::int128(1) << static_cast<int>(8 * type.size);
    term.kind = Kind::kInteger;
    term.least = type.is_signed ? -count / 2 : 0;
    term.greatest = term.least + count - 1;
  }
  return term;
}

std::optional<Term> Arithmetic(const Term& left, const std::string& operation, const Term& right) {
  if (!Fits(left, INT64_MAX) || !Fits(right, INT64_MAX)) return std::nullopt;
  std::vector<absl::int128> corners;
  for (const absl::int128 a : {left.least, left.greatest}) {
    for (const absl::int128 b : {right.least, right.greatest}) {
      if (operation == "+" || operation == "-") corners.push_back(operation == "+" ? a + b : a - b);
      if (operation == "*") corners.push_back(a * b);
      if (operation != "/" && operation != "%") continue;
      if (!IsConstant(right) || b <= 0) return std::nullopt;
      if (operation == "/" || IsConstant(left)) {
        corners.push_back(operation == "/" ? a / b : a % b);
      } else {
        corners.insert(corners.end(), {1 - b, b - 1});
      }
    }
  }
  const auto [least, greatest] = std::ranges::minmax(corners);
  if (least == greatest) return Constant(least);
  Term term = {
      Kind::kInteger, StrCat("((long long)", left.text, " ", operation, " ", right.text, ")"),
      least,          greatest,
      nullptr,        left.followed};
  term.followed.insert(term.followed.end(), right.followed.begin(), right.followed.end());
  return Fits(term, INT64_MAX) ? std::optional(term) : std::nullopt;
}

class TermReader {
 public:
  explicit TermReader(const UnitCode& unit) : unit_(unit), model_(unit.model) {}

  std::optional<Term> Read(Tokens tokens) const {
    tokens = Unwrapped(tokens);
    if (tokens.empty()) return std::nullopt;
    if (tokens.size() == 1) return Word(tokens[0]);
    if (!FindOperators(tokens, {"&", "|", "^", "<<", ">>", "-->", "<-->", ".."}).empty()) {
      return std::nullopt;
    }
    std::vector<size_t> operators = FindOperators(tokens, {"+", "-"});
    if (operators.empty()) operators = FindOperators(tokens, {"*", "/", "%"});
    if (operators.empty()) return Unary(tokens);
    const std::optional<Term> left = Read(tokens.first(operators.back()));
    const std::optional<Term> right = Read(tokens.subspan(operators.back() + 1));
    return left && right ? Arithmetic(*left, tokens[operators.back()], *right) : std::nullopt;
  }

 private:
  std::optional<Term> Unary(Tokens tokens) const {
    if (tokens[0] == "-" || tokens[0] == "*") {
      const std::optional<Term> operand = Read(tokens.subspan(1));
      if (!operand) return std::nullopt;
      if (tokens[0] == "*") return Pointee(*operand);
      if (operand->kind != Kind::kReal) return Arithmetic({Kind::kInteger, "0"}, "-", *operand);
      return Term{
          .kind = Kind::kReal, .text = "-(" + operand->text + ")", .followed = operand->followed};
    }
    const size_t closer = Closer(tokens);
    if (tokens[0] == "(" && closer + 1 < tokens.size() && tokens[closer - 1] == "*") {
      const std::optional<Term> operand = Read(tokens.subspan(closer + 1));
      return operand && operand->text == "0" ? Word("\\null") : std::nullopt;
    }
    const std::string& access = tokens[tokens.size() - 2];
    if (access != "." && access != "->") return std::nullopt;
    const std::optional<Term> base = Read(tokens.first(tokens.size() - 2));
    const std::optional<Term> record = base && access == "->" ? Pointee(*base) : base;
    if (!base || !record || record->type == nullptr) return std::nullopt;
    const auto& fields = record->type->fields;
    const auto field = std::ranges::find(fields, tokens.back(), &Type::Field::name);
    if (field == fields.end()) return std::nullopt;
    return Lvalue(StrCat(base->text, access, field->name), model_.types[field->type],
                  record->followed);
  }

  std::optional<Term> Pointee(Term pointer) const {
    if (pointer.type == nullptr || !IsModelledPointer(*pointer.type)) return std::nullopt;
    pointer.followed.push_back(pointer.text);
    return Lvalue("(*" + pointer.text + ")", model_.types[pointer.type->element], pointer.followed);
  }

  std::optional<Term> Word(const std::string& word) const {
    if (word == "\\null") return Term{Kind::kPointer, "0"};
    if (absl::ascii_isdigit(word[0])) return Number(word);
    if (word.size() == 3 && word[0] == '\'') return Constant(word[1]);
    for (const Parameter& parameter : model_.parameters) {
      if (parameter.name == word) return Lvalue(word, model_.types[parameter.type], {});
    }
    for (const Global& global : model_.globals) {
      const bool is_visible = !global.is_static || global.source == unit_.entry.source;
      if (global.identifier == word && is_visible && !global.is_volatile) {
        return Lvalue(word, model_.types[global.type], {});
      }
    }
    for (const Type& type : model_.types) {
      const auto found = std::ranges::find(type.enumerators, word, &Type::Enumerator::name);
      if (found != type.enumerators.end()) return Constant(found->value);
    }
    return std::nullopt;
  }

  const UnitCode& unit_;
  const InputModel& model_;
};

}  // namespace

std::vector<std::string> Tokenize(absl::string_view acsl) {
  std::vector<std::string> tokens;
  while (!(acsl = absl::StripLeadingAsciiWhitespace(acsl)).empty()) {
    acsl.remove_prefix(tokens.emplace_back(acsl.substr(0, TokenLength(acsl))).size());
  }
  return tokens;
}

Tokens Unwrapped(Tokens tokens) {
  while (tokens.size() > 2 && tokens[0] == "(" && Closer(tokens) == tokens.size() - 1) {
    tokens = tokens.subspan(1, tokens.size() - 2);
  }
  return tokens;
}

std::vector<size_t> FindOperators(Tokens tokens, const std::vector<absl::string_view>& operators) {
  std::vector<size_t> found;
  int depth = 0;
  for (size_t i = 1; i < tokens.size(); ++i) {
    const std::string& before = tokens[i - 1];
    depth += Nesting(before);
    const bool follows_operand =
        InWord(before[0]) || before[0] == '\'' || Nesting(before) < 0 || before[0] == '"';
    if (depth == 0 && follows_operand && std::ranges::count(operators, tokens[i]) > 0) {
      found.push_back(i);
    }
  }
  return found;
}

std::optional<Term> ReadTerm(Tokens tokens, const UnitCode& unit) {
  return TermReader(unit).Read(tokens);
}

std::optional<std::string> Compare(const Term& left, const std::string& relation,
                                   const Term& right) {
  const std::string plain = StrCat(left.text, " ", relation, " ", right.text);
  const auto is_real = [](const Term& term) {
    return term.kind == Kind::kReal || Fits(term, kExactInFloat);
  };
  if (is_real(left) && is_real(right)) return plain;
  if (left.kind == Kind::kPointer && right.kind == Kind::kPointer) {
    return relation == "==" || relation == "!=" ? std::optional(plain) : std::nullopt;
  }
  if (left.kind != Kind::kInteger || right.kind != Kind::kInteger) return std::nullopt;
  // C goes wrong only where it converts a negative value to an unsigned type.
  const auto is_signed = [](const Term& term) {
    return term.type != nullptr ? term.least < 0 || Fits(term, INT32_MAX) : Fits(term, INT64_MAX);
  };
  if ((left.least >= 0 && right.least >= 0) || (is_signed(left) && is_signed(right))) return plain;
  if (Fits(left, INT64_MAX) && Fits(right, INT64_MAX)) return "(long long)" + plain;
  const bool left_is_signed = left.least < 0;
  const bool holds_if_negative = relation == "!=" || relation[0] == (left_is_signed ? '<' : '>');
  return StrCat("(", left_is_signed ? left.text : right.text,
                holds_if_negative ? " < 0 || " : " >= 0 && ", plain, ")");
}

}  // namespace seacoral
