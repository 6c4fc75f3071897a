#include "tests/symex/solver/random_terms.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "numeric_solver/libm.h"

namespace seacoral::symex {

Bits EdgeValue(unsigned width, std::mt19937_64& random) {
  const uint64_t high = random();
  const Bits any = absl::MakeUint128(high, random());
  const Bits near = Bits{random() % 3} - 1;
  const Bits power = SignBit(1 + random() % width);
  const Bits choices[] = {near,         random() % 10, SignBit(width) + near,
                          power + near, near - power,  any & (power - 1),
                          any};
  return choices[random() % std::size(choices)] & Ones(width);
}

Bits EdgeFloat(unsigned width, std::mt19937_64& random) {
  const Bits infinity = FromDouble(std::numeric_limits<double>::infinity(), width);
  const Bits near = Bits{random() % 3} - 1;
  const int exponents[] = {-1, 0, 1, 7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64, 127};
  const double power = std::ldexp(1, exponents[random() % std::size(exponents)]);
  const Bits choices[] = {random() % 2,
                          infinity + near,
                          CanonicalNan(width),
                          FromDouble(power, width) + near,
                          FromDouble(power + 1, width) + near,
                          FromDouble(static_cast<double>(random() % 24) / 4, width),
                          EdgeValue(width, random)};
  return choices[random() % std::size(choices)] ^ (random() % 2 == 0 ? 0 : SignBit(width));
}

Term Build(Terms& terms, Operation operation, Term a, Term b, Term c) {
  if (operation.op == Op::kIte) return terms.Ite(a, b, c);
  if (operation.op == Op::kLibm)
    return terms.Libm(operation.lowest_bit, a, b, terms.NewVariable(a->width));
  if (operation.op == Op::kConcat) return terms.Concat(a, b);
  if (operation.op == Op::kExtract) return terms.Extract(a, operation.lowest_bit, operation.width);
  if (operation.op >= Op::kZExt) return terms.Convert(operation.op, a, operation.width);
  return operation.op >= Op::kNot ? terms.Unary(operation.op, a) : terms.Binary(operation.op, a, b);
}

RandomTerms::RandomTerms(Terms* terms, uint64_t seed, std::vector<unsigned> widths,
                         const std::vector<Term>& variables, const std::vector<Model>& models,
                         bool has_libm)
    : terms_(*terms),
      random_(seed),
      widths_(std::move(widths)),
      has_floats_(std::ranges::count(widths_, 32) > 0),
      has_libm_(has_libm),
      model_count_(models.size()),
      variable_count_(variables.size()) {
  for (const Term variable : variables) {
    Sample& sample = made_.emplace_back(Sample{variable});
    for (const Model& model : models) sample.values.push_back(model.Evaluate(variable));
  }
}

Sample RandomTerms::Make(unsigned width, int depth) {
  return depth <= 0 || Below(8) == 0 ? Leaf(width) : Compound(width, depth - 1);
}

Op RandomTerms::Among(Op first, Op last) {
  const auto start = static_cast<size_t>(first);
  return static_cast<Op>(start + Below(static_cast<size_t>(last) - start + 1));
}

Sample RandomTerms::Leaf(unsigned width) {
  if (Below(4) == 0) {
    const Bits value = EdgeValue(width, random_);
    return {terms_.Constant(value, width), std::vector<Bits>(model_count_, value)};
  }
  const size_t recent = made_.size() - 1 - Below(std::min<size_t>(made_.size(), 6));
  return Resized(Sample(made_[Below(2) == 0 ? recent : Below(variable_count_)]), width);
}

Sample RandomTerms::Resized(const Sample& a, unsigned width) {
  if (a.term->width == width) return a;
  if (a.term->width < width) return Combine(Among(Op::kZExt, Op::kSExt), width, a);
  return Combine(Op::kExtract, width, a, {}, {},
                 Below(2) == 0 ? 0 : Below(a.term->width - width + 1));
}

Sample RandomTerms::Pair(Op op, unsigned width, int depth) {
  Sample a = Make(width, depth);
  Sample b = Below(2) == 0 ? Make(width, depth) : Leaf(width);
  if (Below(3) == 0) {  // A constant that `a` can come near.
    const Bits value = Below(2) == 0 ? EdgeValue(width, random_) : a.values[Below(model_count_)];
    b = {terms_.Constant(value, width), std::vector<Bits>(model_count_, value)};
  }
  if (Below(4) == 0) std::swap(a, b);
  return Combine(op, IsPredicate(op) ? 1 : width, a, b);
}

Sample RandomTerms::Compound(unsigned width, int depth) {
  if (width == 1 && Below(3) != 0) return Predicate(depth);
  switch (Below(10)) {
    case 0:
    case 1:
      return Pair(Among(Op::kAdd, Op::kMul), width, depth);
    case 2:
    case 3:
      return Pair(Among(Op::kAdd, Op::kXor), width, depth);
    case 4:
      return Pair(Among(Op::kAnd, Op::kXor), width, depth);
    case 5:
      return Combine(Op::kNot, width, Make(width, depth));
    case 6: {
      const Sample condition = Make(1, depth);
      const Sample then = Make(width, depth - 1);
      return Combine(Op::kIte, width, condition, then, Make(width, depth));
    }
    case 7:
      return has_floats_ && Below(2) == 0 ? Float(width, depth) : Pieces(width, depth);
    default:
      return Resized(Make(AnyWidth(), depth), width);
  }
}

Sample RandomTerms::Predicate(int depth) {
  if (has_floats_ && Below(8) == 0) {
    const unsigned width = 32 << Below(2);
    if (Below(4) == 0) return Combine(Op::kFIsNan, 1, Float(width, depth));
    return Pair(Among(Op::kFEq, Op::kFLe), width, depth);
  }
  const Op op =
      Below(4) == 0 ? Among(Op::kSAddOverflows, Op::kUMulOverflows) : Among(Op::kEq, Op::kSlt);
  return Pair(op, AnyWidth(), depth);
}

Sample RandomTerms::Float(unsigned width, int depth) {
  const Op to_integer = Among(Op::kFToS, Op::kFToU);
  const Op from_integer = Among(Op::kSToF, Op::kUToF);
  const Op unary = Among(Op::kFSqrt, Op::kFRint);
  if (width != 32 && width != 64) return Combine(to_integer, width, Make(32 << Below(2), depth));
  if (has_libm_ && Below(3) == 0) {
    const size_t function = Below(numeric::LibmFunctions().size());
    const Sample a = Below(2) == 0 ? Float(width, depth - 1) : Make(width, depth);
    const Sample b = numeric::LibmFunctions()[function].arguments == 1 ? a : Make(width, depth);
    return Combine(Op::kLibm, width, a, b, {}, function);
  }
  switch (Below(4)) {
    case 0:
      return Combine(from_integer, width, Make(AnyWidth(), depth));
    case 1:
      return Combine(unary, width, Make(width, depth));
    case 2:
      return Combine(Op::kFToF, width, Make(96 - width, depth));
    default:
      return Pair(Among(Op::kFAdd, Op::kFDiv), width, depth);
  }
}

// Often neighbouring pieces of one value, as when bytes are stored and loaded again.
Sample RandomTerms::Pieces(unsigned width, int depth) {
  if (width == 1) return Leaf(width);
  const unsigned low_width = 1 + Below(width - 1);
  if (Below(2) == 0) {
    const Sample high = Make(width - low_width, depth);
    return Combine(Op::kConcat, width, high, Make(low_width, depth));
  }
  const Sample whole = Make(std::max(width, AnyWidth()), depth);
  const auto piece = [&](unsigned lowest_bit, unsigned size) {
    const unsigned at = Below(4) == 0 ? Below(whole.term->width - size + 1) : lowest_bit;
    return Combine(Op::kExtract, size, whole, {}, {}, at);
  };
  const Sample high = piece(low_width, width - low_width);
  return Combine(Op::kConcat, width, high, piece(0, low_width));
}

Sample RandomTerms::Combine(Op op, unsigned width, const Sample& a, const Sample& b,
                            const Sample& c, unsigned lowest_bit) {
  const Operation operation = {op, static_cast<uint8_t>(width), a.term->width,
                               static_cast<uint8_t>(lowest_bit)};
  Sample result = {Build(terms_, operation, a.term, b.term, c.term)};
  for (size_t i = 0; i < model_count_; ++i) {
    result.values.push_back(Apply(operation, a.values[i], b.term == nullptr ? 0 : b.values[i],
                                  c.term == nullptr ? 0 : c.values[i]));
  }
  return made_.emplace_back(std::move(result));
}

}  // namespace seacoral::symex
