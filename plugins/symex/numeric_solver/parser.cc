#include "numeric_solver/parser.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "numeric_solver/libm.h"

namespace seacoral::numeric {
namespace {

constexpr std::string_view kNumbers = "DFIL";
constexpr std::string_view kReals = "DF";
constexpr std::string_view kIntegers = "IL";

bool IsAmong(char type, std::string_view types) { return types.find(type) != types.npos; }
unsigned WidthOf(char type) { return type == 'B' ? 1 : IsAmong(type, "FI") ? 32 : 64; }

struct Typed {
  NodeId node;
  char type;  // The letter of the syntax.
};

struct Operator {
  enum class Kind : uint8_t { kArithmetic, kRelation, kCall, kNot, kCast };

  Kind kind;
  std::string_view takes;  // The operands all have one of these types, and the same.
  size_t operands = 2;
  Op on_integers = Op::kConstant;
  Op on_floats = Op::kConstant;
  uint8_t function = 0;
  bool swaps = false;  // A relation's operands.
  bool negates = false;
  char gives = 0;  // Of a cast.
};

using Operators = std::map<std::string, Operator, std::less<>>;

Operators MakeOperators() {
  using enum Operator::Kind;
  Operators all = {
      {"ADD", {kArithmetic, kNumbers, 2, Op::kAdd, Op::kFAdd}},
      {"SUB", {kArithmetic, kNumbers, 2, Op::kSub, Op::kFSub}},
      {"MUL", {kArithmetic, kNumbers, 2, Op::kMul, Op::kFMul}},
      {"DIV", {kArithmetic, kNumbers, 2, Op::kSDiv, Op::kFDiv}},
      {"MOD", {kArithmetic, kNumbers, 2, Op::kSRem, Op::kCall, *FindLibmFunction("fmod")}},
      {"AND", {kArithmetic, kIntegers, 2, Op::kAnd}},
      {"OR", {kArithmetic, kIntegers, 2, Op::kOr}},
      {"XOR", {kArithmetic, kIntegers, 2, Op::kXor}},
      {"SHL", {kArithmetic, kIntegers, 2, Op::kShl}},
      {"SHR", {kArithmetic, kIntegers, 2, Op::kAShr}},
      {"USHR", {kArithmetic, kIntegers, 2, Op::kLShr}},
      {"BAND", {kArithmetic, "B", 2, Op::kAnd}},
      {"BOR", {kArithmetic, "B", 2, Op::kOr}},
      {"BXOR", {kArithmetic, "B", 2, Op::kXor}},
      {"BNOT", {kNot, "B", 1}},
      {"ASDOUBLE", {.kind = kCast, .takes = kNumbers, .operands = 1, .gives = 'D'}},
      {"ASINT", {.kind = kCast, .takes = kNumbers, .operands = 1, .gives = 'I'}}};
  for (size_t i = 0; i < kNumbers.size(); ++i) {
    const std::string_view type = kNumbers.substr(i, 1);
    const auto add = [&](const char* name, Op on_integers, Op on_floats, bool swaps, bool negates) {
      all[std::string(type) + name] = {kRelation, type, 2,     on_integers,
                                       on_floats, 0,    swaps, negates};
    };
    add("EQ", Op::kEq, Op::kFEq, false, false);
    add("NE", Op::kEq, Op::kFEq, false, true);
    add("LT", Op::kSlt, Op::kFLt, false, false);
    add("GT", Op::kSlt, Op::kFLt, true, false);
    const bool is_integer = IsAmong(type[0], kIntegers);
    add("LE", Op::kSlt, Op::kFLe, is_integer, is_integer);
    add("GE", Op::kSlt, Op::kFLe, !is_integer, is_integer);
  }
  uint8_t index = 0;
  for (const LibmFunction& function : LibmFunctions()) {
    all[absl::AsciiStrToUpper(std::string(function.name)) + "_"] = {
        kCall, kReals, static_cast<size_t>(function.arguments), Op::kCall, Op::kCall, index++};
  }
  return all;
}

// Keeps the operators that are still open on a stack of its own, since formulas can be very deep.
class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  absl::StatusOr<Formula> Run() && {
    do {
      const size_t start = SkipSpace();
      const absl::StatusOr<Typed> clause = Expression();
      if (!clause.ok()) return clause.status();
      if (clause->type != 'B') return Error(start, "a clause must be a truth value");
      formula_.Require(clause->node);
    } while (Accept(';') && SkipSpace() < text_.size());
    if (SkipSpace() < text_.size()) return Expected(';');
    return std::move(formula_);
  }

 private:
  struct Open {
    const Operators::value_type* named;
    size_t position;
    std::optional<Typed> first;
  };

  static absl::Status Error(size_t position, const std::string& text) {
    return absl::InvalidArgumentError(absl::StrCat("character ", position + 1, ": ", text));
  }

  absl::Status Expected(char c) const { return Error(at_, std::string("expected `") + c + "'"); }

  size_t SkipSpace() {
    while (at_ < text_.size() && absl::ascii_isspace(text_[at_])) ++at_;
    return at_;
  }

  bool Accept(char c) {
    if (SkipSpace() == text_.size() || text_[at_] != c) return false;
    ++at_;
    return true;
  }

  std::string Word() {
    const size_t start = SkipSpace();
    while (at_ < text_.size() && (absl::ascii_isalnum(text_[at_]) || IsAmong(text_[at_], "_.+-")))
      ++at_;
    return std::string(text_.substr(start, at_ - start));
  }

  absl::StatusOr<Typed> Expression() {
    std::vector<Open> open;
    while (true) {
      const size_t start = SkipSpace();
      const std::string name = Word();
      if (name.empty()) return Error(start, "expected an expression");
      if (const auto named = operators_.find(name); named != operators_.end()) {
        if (!Accept('(')) return Expected('(');
        open.push_back({&*named, start});
        continue;
      }
      absl::StatusOr<Typed> value = Leaf(name, start);
      for (; value.ok() && !open.empty(); open.pop_back()) {
        if (open.back().named->second.operands == 2 && !open.back().first) break;
        value = Close(open.back(), *value);
      }
      if (!value.ok() || open.empty()) return value;
      open.back().first = *value;
      if (!Accept(',')) return Expected(',');
    }
  }

  absl::StatusOr<Typed> Leaf(const std::string& name, size_t position) {
    const char type = name[0];
    const bool is_variable = name.substr(1) == "VAR";
    if (!IsAmong(type, "BDFIL") || (!is_variable && name.substr(1) != "CONST"))
      return Error(position, "unknown operator `" + name + "'");
    if (!Accept('(')) return Expected('(');
    const size_t start = SkipSpace();
    const std::string word = Word();
    if (word.empty()) return Error(start, is_variable ? "expected a name" : "expected a value");
    if (!Accept(')')) return Expected(')');
    if (!is_variable) {
      const std::optional<uint64_t> bits = BitsOf(word, type);
      if (!bits) return Error(start, "`" + word + "' is no value for " + name);
      return Typed{formula_.Constant(*bits, WidthOf(type)), type};
    }
    const auto [entry, is_new] = variables_.try_emplace(word);
    if (is_new)
      entry->second = {formula_.NewVariable(word, WidthOf(type), IsAmong(type, kReals)), type};
    if (entry->second.type != type) return Error(start, "`" + word + "' had another type before");
    return entry->second;
  }

  template <typename Number, typename Bits>
  static std::optional<uint64_t> Read(const std::string& word,
                                      bool (*read)(absl::string_view, Number*)) {
    Number number = 0;
    if (!read(word, &number)) return std::nullopt;
    return std::bit_cast<Bits>(number);
  }

  static std::optional<uint64_t> BitsOf(const std::string& word, char type) {
    if (type == 'D') return Read<double, uint64_t>(word, absl::SimpleAtod);
    if (type == 'F') return Read<float, uint32_t>(word, absl::SimpleAtof);
    if (type == 'L') return Read<int64_t, uint64_t>(word, absl::SimpleAtoi);
    if (type == 'I') return Read<int32_t, uint32_t>(word, absl::SimpleAtoi);
    if (word != "TRUE" && word != "FALSE") return std::nullopt;
    return word == "TRUE";
  }

  absl::StatusOr<Typed> Close(const Open& open, Typed last) {
    if (!Accept(')')) return Expected(')');
    const auto& [name, how] = *open.named;
    const Typed first = open.first.value_or(last);
    if (first.type != last.type)
      return Error(open.position, "the operands of " + name + " differ in type");
    if (!IsAmong(first.type, how.takes))
      return Error(open.position, name + " takes no operand of type " + first.type);
    if (how.kind == Operator::Kind::kNot) return Typed{formula_.Not(last.node), 'B'};
    if (how.kind == Operator::Kind::kCast) return Typed{Cast(last, how.gives), how.gives};
    const Op op = IsAmong(first.type, kReals) ? how.on_floats : how.on_integers;
    if (op == Op::kCall)
      return Typed{formula_.Call(how.function, first.node, last.node), last.type};
    if (how.kind == Operator::Kind::kArithmetic)
      return Typed{Arithmetic(op, first.node, last.node), last.type};
    const NodeId holds = how.swaps ? formula_.Binary(op, last.node, first.node)
                                   : formula_.Binary(op, first.node, last.node);
    return Typed{how.negates ? formula_.Not(holds) : holds, 'B'};
  }

  // As in Java, where the syntax comes from.
  NodeId Arithmetic(Op op, NodeId a, NodeId b) {
    const unsigned width = formula_[a].width;
    if (op == Op::kSDiv || op == Op::kSRem)
      formula_.Require(formula_.Not(formula_.Binary(Op::kEq, b, formula_.Constant(0, width))));
    if (op >= Op::kShl && op <= Op::kAShr)
      b = formula_.Binary(Op::kAnd, b, formula_.Constant(width - 1, width));
    return formula_.Binary(op, a, b);
  }

  NodeId Cast(Typed value, char type) {
    const auto [node, from] = value;
    const bool is_real = IsAmong(from, kReals);
    if (from == type) return node;
    if (type == 'D') return formula_.Unary(is_real ? Op::kFToF : Op::kSToF, node, 64);
    if (!is_real) return formula_.Unary(Op::kExtract, node, 32);
    const NodeId low = formula_.Binary(Op::kFLe, node, formula_.Real(-0x1p31, WidthOf(from)));
    const NodeId high = formula_.Binary(Op::kFLe, formula_.Real(0x1p31, WidthOf(from)), node);
    const NodeId whole = formula_.Unary(Op::kFToS, node, 32);
    const NodeId capped = formula_.Ite(high, formula_.Constant(Ones(31), 32), whole);
    return formula_.Ite(low, formula_.Constant(SignBit(32), 32), capped);
  }

  const Operators operators_ = MakeOperators();
  std::string_view text_;
  size_t at_ = 0;
  Formula formula_;
  std::map<std::string, Typed> variables_;
};

}  // namespace

absl::StatusOr<Formula> Parse(std::string_view text) { return Parser(text).Run(); }

}  // namespace seacoral::numeric
