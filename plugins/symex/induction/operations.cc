#include "induction/operations.h"

#include <algorithm>
#include <bit>

#include "solver/operation.h"

namespace seacoral::symex::induction {
namespace {

constexpr int kMostBitsOfFactor = 6;
constexpr uint64_t kMostTableEntries = 256;

bool IsCostlyProduct(Op op, const std::vector<Term>& operands) {
  const auto is_simple = [](Term factor) {
    const int bits = std::popcount(absl::Uint128Low64(factor->least));
    return factor->is_constant() && std::min(bits, factor->width - bits) <= kMostBitsOfFactor;
  };
  const auto is_small = [](Term factor) { return factor->greatest <= UINT16_MAX; };
  return (op == Op::kMul || op == Op::kSMulOverflows || op == Op::kUMulOverflows) &&
         std::ranges::none_of(operands, is_simple) && !std::ranges::all_of(operands, is_small) &&
         !std::ranges::all_of(operands, &Node::is_constant);
}

Term AddressOf(Terms& terms, const Instruction& instruction, const std::vector<Term>& operands,
               unsigned pointer_bits) {
  Term address = terms.Resize(operands[0], pointer_bits);
  for (size_t i = 1; i < operands.size(); ++i) {
    address = terms.Add(address, terms.Binary(Op::kMul, terms.Resize(operands[i], pointer_bits),
                                              terms.Like(address, instruction.numbers[i - 1])));
  }
  return terms.Resize(terms.Add(address, terms.Like(address, instruction.number)), 64);
}

Term EntryOf(Terms& terms, const Static& table, uint64_t offset, unsigned width) {
  Bits bits = 0;
  for (uint64_t at = offset + (width / 8); at-- > offset;)
    bits = (bits << 8) | (at < table.bytes.size() ? static_cast<uint8_t>(table.bytes[at]) : 0);
  return terms.Constant(bits, width);
}

}  // namespace

Term Compute(Formula* formula, const Instruction& instruction, const std::vector<Term>& operands,
             unsigned pointer_bits) {
  using Kind = Instruction::Kind;
  Terms& terms = formula->terms;
  const Op op = instruction.op;
  const unsigned width = instruction.widths[0];
  if (instruction.kind == Kind::kAddress)
    return AddressOf(terms, instruction, operands, pointer_bits);
  if (instruction.kind == Kind::kResizePointer) return terms.Resize(operands[0], width);
  if (instruction.kind == Kind::kFloatBits || TakesFloats(op) || GivesFloat(op) ||
      IsCostlyProduct(op, operands)) {
    return formula->NewVariable(width);
  }
  if (instruction.kind == Kind::kUnary) return terms.Unary(op, operands[0]);
  if (instruction.kind == Kind::kConvert) {
    return op == Op::kExtract ? terms.Extract(operands[0], 0, width)
                              : terms.Convert(op, operands[0], width);
  }
  return terms.Binary(op, operands[0], operands[1]);
}

Term ReadTable(Formula* formula, const Static& table, Term offset, unsigned width) {
  Terms& terms = formula->terms;
  const uint64_t size = width / 8;
  if (!table.is_constant || !table.pointers.empty() || !table.gaps.empty() || width % 8 != 0 ||
      table.size < size) {
    return nullptr;
  }
  if (offset->is_constant()) {
    return offset->least <= table.size - size
               ? EntryOf(terms, table, absl::Uint128Low64(offset->least), width)
               : nullptr;
  }
  if (table.size / size > kMostTableEntries) return nullptr;
  Term value = formula->NewVariable(width);
  for (uint64_t at = 0; at + size <= table.size; at += size) {
    value = terms.Ite(terms.Eq(offset, terms.Like(offset, at)), EntryOf(terms, table, at, width),
                      value);
  }
  return value;
}

Effect EffectOf(std::string_view function) {
  static constexpr std::string_view kReaders[] = {"__ctype_b_loc",
                                                  "__ctype_tolower_loc",
                                                  "__ctype_toupper_loc",
                                                  "__errno_location",
                                                  "abs",
                                                  "memchr",
                                                  "memcmp",
                                                  "sc_assert_hook",
                                                  "sc_assume_hook",
                                                  "sc_symex_is_set",
                                                  "sc_symex_may_fault",
                                                  "sc_symex_within",
                                                  "strchr",
                                                  "strcmp",
                                                  "strlen",
                                                  "strncmp",
                                                  "strrchr",
                                                  "tolower",
                                                  "toupper"};
  if (std::ranges::count(kReaders, function) > 0) return {Effect::Kind::kNone};
  if (function == "memcpy" || function == "memmove")
    return {Effect::Kind::kOneArgument, 0, Effect::Block::kCopy};
  if (function == "memset") return {Effect::Kind::kOneArgument, 0, Effect::Block::kFill};
  if (function == "sc_unspecified") return {Effect::Kind::kOneArgument, 0, Effect::Block::kAny};
  if (function == "sc_unset") return {Effect::Kind::kOneArgument, 0};
  if (function == "sc_symex_enter_scope" || function == "sc_symex_leave_scope")
    return {Effect::Kind::kOneArgument, 0};
  return {};
}

}  // namespace seacoral::symex::induction
