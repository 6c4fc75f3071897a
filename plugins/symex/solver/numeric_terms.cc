#include "solver/numeric_terms.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "numeric_solver/libm.h"
#include "solver/operation.h"
#include "solver/walk.h"

namespace seacoral::symex {
namespace {

using numeric::NodeId;
using To = numeric::Op;

constexpr std::pair<Op, To> kOps[] = {
    {Op::kAdd, To::kAdd},         {Op::kSub, To::kSub},       {Op::kMul, To::kMul},
    {Op::kUDiv, To::kUDiv},       {Op::kSDiv, To::kSDiv},     {Op::kURem, To::kURem},
    {Op::kSRem, To::kSRem},       {Op::kShl, To::kShl},       {Op::kLShr, To::kLShr},
    {Op::kAShr, To::kAShr},       {Op::kAnd, To::kAnd},       {Op::kOr, To::kOr},
    {Op::kXor, To::kXor},         {Op::kFAdd, To::kFAdd},     {Op::kFSub, To::kFSub},
    {Op::kFMul, To::kFMul},       {Op::kFDiv, To::kFDiv},     {Op::kEq, To::kEq},
    {Op::kUlt, To::kUlt},         {Op::kSlt, To::kSlt},       {Op::kUSubOverflows, To::kUlt},
    {Op::kFEq, To::kFEq},         {Op::kFLt, To::kFLt},       {Op::kFLe, To::kFLe},
    {Op::kNot, To::kNot},         {Op::kFIsNan, To::kFIsNan}, {Op::kZExt, To::kZExt},
    {Op::kSExt, To::kSExt},       {Op::kFToF, To::kFToF},     {Op::kFToS, To::kFToS},
    {Op::kFToU, To::kFToU},       {Op::kSToF, To::kSToF},     {Op::kUToF, To::kUToF},
    {Op::kExtract, To::kExtract}, {Op::kConcat, To::kConcat}};

constexpr std::pair<Op, const char*> kCalls[] = {{Op::kFSqrt, "sqrt"},   {Op::kFFloor, "floor"},
                                                 {Op::kFCeil, "ceil"},   {Op::kFTrunc, "trunc"},
                                                 {Op::kFRound, "round"}, {Op::kFRint, "rint"}};

// Without a call's stand-in.
size_t OperandCount(Term term) {
  return term->op == Op::kLibm ? 2 : 3 - std::ranges::count(term->operands, nullptr);
}

// Negations, magnitudes and choices pass floats on.
bool PassesFloats(Op op) {
  return op == Op::kAnd || op == Op::kOr || op == Op::kXor || op == Op::kIte;
}

}  // namespace

CoralTerms::CoralTerms(const std::vector<Term>& conditions) {
  std::vector<Term> order;
  absl::flat_hash_set<Term> seen;
  for (const Term condition : conditions) {
    WalkUp(
        condition, [&](Term term) { return seen.contains(term); },
        [&](Term term) { order.push_back(*seen.insert(term).first); });
  }
  absl::flat_hash_set<Term> floats;
  absl::flat_hash_set<Term> stand_ins;
  for (size_t i = order.size(); i-- > 0;) {
    const Term term = order[i];
    if (term->op == Op::kLibm) stand_ins.insert(term->operands[2]);
    if (!TakesFloats(term->op) && !(PassesFloats(term->op) && floats.contains(term))) continue;
    for (size_t j = term->op == Op::kIte ? 1 : 0; j < OperandCount(term); ++j)
      floats.insert(term->operands[j]);
  }
  for (const Term term : order) {
    if (term->width > 64 || stand_ins.contains(term)) continue;
    if (const auto node = Translate(term, floats.contains(term))) nodes_.emplace(term, *node);
  }
  for (const Term condition : conditions) {
    if (nodes_.contains(condition)) formula_.Require(NodeOf(condition));
  }
}

std::optional<NodeId> CoralTerms::Translate(Term term, bool is_float) {
  if (term->is_constant()) return formula_.Constant(absl::Uint128Low64(term->least), term->width);
  if (term->op == Op::kVariable) {
    variables_.push_back(term);
    return formula_.NewVariable("", term->width, is_float);
  }
  std::array<NodeId, 3> operands = {};
  for (size_t i = 0; i < OperandCount(term); ++i) {
    const auto found = nodes_.find(term->operands[i]);
    if (found == nodes_.end()) return std::nullopt;
    operands[i] = found->second;
  }
  const auto [a, b, c] = operands;
  if (term->op == Op::kIte) return formula_.Ite(a, b, c);
  if (term->op == Op::kLibm) {
    calls_.push_back(term);
    return formula_.Call(term->index, a, b);
  }
  for (const auto& [op, name] : kCalls) {
    if (op == term->op) return formula_.Call(*numeric::FindLibmFunction(name), a, a);
  }
  for (const auto& [op, to] : kOps) {
    if (op != term->op) continue;
    return OperandCount(term) == 2 ? formula_.Binary(to, a, b)
                                   : formula_.Unary(to, a, term->width, term->index);
  }
  return Overflows(term->op, a, b);
}

// As comparisons, which give the search a distance.
std::optional<NodeId> CoralTerms::Overflows(Op op, NodeId a, NodeId b) {
  numeric::Formula& f = formula_;
  const unsigned width = f[a].width;
  const bool is_signed = op <= Op::kSMulOverflows;
  const bool adds = op == Op::kSAddOverflows || op == Op::kUAddOverflows;
  const To arithmetic = adds ? To::kAdd : op == Op::kSSubOverflows ? To::kSub : To::kMul;
  if (width <= 32) {
    const To widen = is_signed ? To::kSExt : To::kZExt;
    const NodeId x = f.Unary(widen, a, 64);
    const NodeId exact = f.Binary(arithmetic, x, f.Unary(widen, b, 64));
    if (!is_signed) return f.Binary(To::kUlt, f.Constant(numeric::Ones(width), 64), exact);
    const NodeId below = f.Binary(To::kSlt, exact, f.Constant(-numeric::SignBit(width), 64));
    return f.Binary(To::kOr, below,
                    f.Binary(To::kSlt, f.Constant(numeric::SignBit(width) - 1, 64), exact));
  }
  if (arithmetic == To::kMul) return std::nullopt;
  const NodeId falls = f.Binary(is_signed ? To::kSlt : To::kUlt, f.Binary(arithmetic, a, b), a);
  if (!is_signed) return falls;
  const NodeId zero = f.Constant(0, width);
  return f.Binary(To::kXor, falls, f.Binary(To::kSlt, adds ? b : zero, adds ? zero : b));
}

numeric::Point CoralTerms::PointIn(const Model& model) const {
  numeric::Point point;
  for (const Term variable : variables_)
    point.push_back(absl::Uint128Low64(model.Evaluate(variable)));
  return point;
}

Assignment CoralTerms::ValuesAt(const numeric::Point& point) const {
  Assignment values;
  for (size_t i = 0; i < variables_.size(); ++i) values.emplace_back(variables_[i], point[i]);
  return values;
}

}  // namespace seacoral::symex
