#include "solver/term.h"

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "numeric_solver/libm.h"
#include "solver/operation.h"
#include "solver/range.h"
#include "solver/rewrite.h"
#include "solver/variable_sets.h"

namespace seacoral::symex {
namespace {

using Operands = std::array<Term, 3>;

constexpr size_t kNodesPerBlock = 512;
constexpr int kRecentConstantBits = 12;
// Rules make terms, to which rules apply in turn. This bounds both the time and the recursion.
constexpr int kRewritesPerTerm = 96;

uint64_t Mix(uint64_t seed, uint64_t value) {
  const absl::uint128 product = absl::uint128(seed ^ value) * 0x9e3779b97f4a7c15U;
  return absl::Uint128Low64(product) ^ absl::Uint128High64(product);
}

uint64_t HashConstant(Bits value, unsigned width) {
  return Mix(Mix(width, absl::Uint128High64(value)), absl::Uint128Low64(value));
}

uint64_t HashOperation(const Node& node) {
  uint64_t hash = static_cast<uint32_t>(node.op) | node.width << 8 | node.index << 16;
  for (const Term operand : node.operands)
    hash = Mix(Mix(hash, 0), operand != nullptr ? operand->id : 0);
  return hash;
}

// With its hash beside it, so that growing the table touches no node.
struct Entry {
  Term node = nullptr;
  uint64_t hash = 0;

  bool operator==(const Entry& other) const {
    return hash == other.hash && node->op == other.node->op && node->width == other.node->width &&
           node->index == other.node->index && node->operands == other.node->operands &&
           node->least == other.node->least;
  }
};

struct HashEntry {
  size_t operator()(const Entry& entry) const { return entry.hash; }
};

Node NodeWithin(Op op, unsigned width, const Range& range) {
  return {.op = op,
          .width = static_cast<uint8_t>(width),
          .least = range.least,
          .greatest = range.greatest,
          .signed_least = range.signed_least,
          .signed_greatest = range.signed_greatest};
}

bool IsFixed(Term operand) { return operand == nullptr || operand->is_constant(); }
Bits ValueOf(Term operand) { return operand == nullptr ? 0 : operand->least; }
Range RangeOf(Term operand) { return operand == nullptr ? Range{} : Range::Of(operand); }

// Constants go last; otherwise, the older operand goes first.
bool OutOfOrder(Term a, Term b) { return !b->is_constant() && (a->is_constant() || a->id > b->id); }

}  // namespace

class Terms::Impl {
 public:
  explicit Impl(Terms* terms) : terms_(terms) {
    const Operands sum = {NewVariable(64), Constant(CanonicalNan(64), 64)};
    double_nan_ = MakeSymbolic({Op::kFAdd, 64, 64}, sum);
    float_nan_ = MakeSymbolic({Op::kFToF, 32, 64}, {double_nan_});
  }

  Term Constant(Bits value, unsigned width) {
    const uint64_t hash = HashConstant(value, width);
    Entry& recent = recent_constants_[hash >> (64 - kRecentConstantBits)];
    if (recent.node == nullptr || recent.hash != hash || recent.node->least != value ||
        recent.node->width != width) {
      recent = {Intern(NodeWithin(Op::kConstant, width, Range::Only(value, width)), hash), hash};
    }
    return recent.node;
  }

  Term NewVariable(unsigned width) {
    Node node = NodeWithin(Op::kVariable, width, Range::Full(width));
    node.index = variable_count_++;
    return Store(node);
  }

  Term Make(Op op, unsigned width, const Operands& operands, unsigned lowest_bit = 0) {
    const auto [a, b, c] = operands;
    const Operation operation = {op, static_cast<uint8_t>(width), a->width,
                                 static_cast<uint8_t>(lowest_bit)};
    if (a->is_constant() && IsFixed(b) && IsFixed(c)) {
      const Bits result = Apply(operation, a->least, ValueOf(b), ValueOf(c));
      if (result != CanonicalNan(width) || !GivesFloat(op)) return Constant(result, width);
      return width == 32 ? float_nan_ : double_nan_;
    }
    if ((IsComputedNan(a) || IsComputedNan(b)) && TakesFloats(op))
      return Make(op, width, {AsConstant(a), AsConstant(b), c}, lowest_bit);
    return MakeSymbolic(operation, operands);
  }

  absl::Span<const Term> VariablesOf(Term term) { return variable_sets_.Of(term); }
  size_t size() const { return size_; }

 private:
  bool IsComputedNan(Term term) const { return term == double_nan_ || term == float_nan_; }
  Term AsConstant(Term term) {
    return IsComputedNan(term) ? Constant(CanonicalNan(term->width), term->width) : term;
  }

  Term MakeSymbolic(Operation operation, Operands operands) {
    auto& [a, b, c] = operands;
    if (IsCommutative(operation.op) && OutOfOrder(a, b)) std::swap(a, b);
    const Range range = RangeOfResult(operation, {RangeOf(a), RangeOf(b), RangeOf(c)});
    if (range.is_single()) return Constant(range.least, operation.width);

    Node node = NodeWithin(operation.op, operation.width, range);
    node.index = operation.lowest_bit;
    node.operands = operands;
    node.has_float = IsFloatOperation(operation.op);
    for (const Term operand : operands) node.has_float |= operand != nullptr && operand->has_float;
    const Term simpler = RewriteWithinBudget(node);
    return simpler != nullptr ? simpler : Intern(node, HashOperation(node));
  }

  Term RewriteWithinBudget(const Node& node) {
    if (nesting_ == 0) rewrites_left_ = kRewritesPerTerm;
    if (rewrites_left_ == 0) return nullptr;
    --rewrites_left_;
    ++nesting_;
    const Term simpler = Rewrite(*terms_, node);
    --nesting_;
    return simpler;
  }

  Term Intern(const Node& node, uint64_t hash) {
    const auto add = [&](const auto& insert) { insert(Entry{Store(node), hash}); };
    return table_.lazy_emplace(Entry{&node, hash}, add)->node;
  }

  Term Store(const Node& node) {
    if (size_ % kNodesPerBlock == 0) blocks_.emplace_back().reserve(kNodesPerBlock);
    Node& stored = blocks_.back().emplace_back(node);
    stored.id = size_++;
    return &stored;
  }

  Terms* terms_;
  std::vector<std::vector<Node>> blocks_;
  absl::flat_hash_set<Entry, HashEntry> table_;
  std::array<Entry, 1 << kRecentConstantBits> recent_constants_ = {};
  VariableSets variable_sets_;
  uint32_t size_ = 0;
  uint32_t variable_count_ = 0;
  int nesting_ = 0;
  int rewrites_left_ = 0;
  // Processors differ in the sign and payload of a NaN that they compute. So it never becomes a
  // constant, and the engine can tell when code looks at its bits.
  Term double_nan_ = nullptr;
  Term float_nan_ = nullptr;
};

Terms::Terms() : impl_(std::make_unique<Impl>(this)) {}
Terms::~Terms() = default;

Term Terms::Constant(Bits value, unsigned width) {
  assert(width >= 1 && width <= kMaxWidth);
  return impl_->Constant(value & Ones(width), width);
}

Term Terms::NewVariable(unsigned width) { return impl_->NewVariable(width); }

Term Terms::Binary(Op op, Term left, Term right) {
  assert(left->width == right->width);
  return impl_->Make(op, IsPredicate(op) ? 1 : left->width, {left, right});
}

Term Terms::Unary(Op op, Term operand) {
  return impl_->Make(op, IsPredicate(op) ? 1 : operand->width, {operand});
}

Term Terms::Convert(Op op, Term operand, unsigned width) {
  if ((op == Op::kZExt || op == Op::kSExt) && width == operand->width) return operand;
  return impl_->Make(op, width, {operand});
}

Term Terms::Extract(Term operand, unsigned lowest_bit, unsigned width) {
  assert(width >= 1 && lowest_bit + width <= operand->width);
  if (width == operand->width) return operand;
  return impl_->Make(Op::kExtract, width, {operand}, lowest_bit);
}

Term Terms::Concat(Term high, Term low) {
  assert(high->width + low->width <= kMaxWidth);
  return impl_->Make(Op::kConcat, high->width + low->width, {high, low});
}

Term Terms::Ite(Term condition, Term then, Term otherwise) {
  assert(condition->width == 1 && then->width == otherwise->width);
  if (condition->is_true() || then == otherwise) return then;
  if (condition->is_false()) return otherwise;
  return impl_->Make(Op::kIte, then->width, {condition, then, otherwise});
}

Term Terms::Libm(uint8_t function, Term first, Term second, Term stand_in) {
  assert(first->width == second->width && stand_in->op == Op::kVariable);
  const bool folds =
      numeric::LibmFunctions()[function].is_exact && first->is_constant() && second->is_constant();
  return impl_->Make(Op::kLibm, first->width, {first, second, folds ? first : stand_in}, function);
}

absl::Span<const Term> Terms::VariablesOf(Term term) { return impl_->VariablesOf(term); }

size_t Terms::size() const { return impl_->size(); }

}  // namespace seacoral::symex
