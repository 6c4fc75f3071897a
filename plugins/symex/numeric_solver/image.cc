#include "numeric_solver/image.h"

#include <algorithm>
#include <array>

namespace seacoral::numeric {
namespace {

using Wide = __int128;

std::array<uint64_t, 4> Corners(Operation operation, Span a, Span b) {
  const uint64_t first = Apply(operation, a.least, b.least);
  const uint64_t last = a.is_single() ? first : Apply(operation, a.greatest, b.least);
  if (b.is_single()) return {first, last, first, last};
  return {first, last, Apply(operation, a.least, b.greatest),
          Apply(operation, a.greatest, b.greatest)};
}

// Whole numbers, as they are once cut to the width.
void AddWrapped(Wide least, Wide greatest, unsigned width, Spans* image) {
  const uint64_t ones = Ones(width);
  if (greatest - least >= ones) return image->push_back({0, ones});
  const uint64_t first = static_cast<uint64_t>(least) & ones;
  const uint64_t last = static_cast<uint64_t>(greatest) & ones;
  if (first <= last) return image->push_back({first, last});
  image->push_back({0, last});
  image->push_back({first, ones});
}

// For a function of whole numbers that is monotone in each.
template <typename Function>
void AddSigned(Span a, Span b, unsigned width, Spans* image, Function function) {
  const auto at = [&](uint64_t x, uint64_t y) {
    return function(Wide{ToSigned(x, width)}, Wide{ToSigned(y, width)});
  };
  const auto [least, greatest] = std::minmax({at(a.least, b.least), at(a.least, b.greatest),
                                              at(a.greatest, b.least), at(a.greatest, b.greatest)});
  AddWrapped(least, greatest, width, image);
}

uint64_t VaryingBits(Span span) { return Ones(std::bit_width(span.least ^ span.greatest)); }
Span Complement(Span span, unsigned width) {
  return {span.greatest ^ Ones(width), span.least ^ Ones(width)};
}

Span And(Span a, Span b) {
  if (a.is_single()) std::swap(a, b);
  // A mask that clears only the lowest of the bits that vary keeps the order.
  const uint64_t cleared = VaryingBits(a) & ~b.least;
  if (b.is_single() && (cleared & (cleared + 1)) == 0)
    return {a.least & b.least, a.greatest & b.least};
  const uint64_t most = (a.greatest | VaryingBits(a)) & (b.greatest | VaryingBits(b));
  return {a.least & b.least & ~VaryingBits(a) & ~VaryingBits(b),
          std::min({most, a.greatest, b.greatest})};
}

Span Xor(Span a, Span b) {
  if (a.is_single()) std::swap(a, b);
  if (b.is_single() && (VaryingBits(a) & b.least) == 0)
    return {a.least ^ b.least, a.greatest ^ b.least};
  const uint64_t varying = VaryingBits(a) | VaryingBits(b);
  return {(a.least ^ b.least) & ~varying, (a.least ^ b.least) | varying};
}

void AddRemainder(Operation operation, Span a, Span b, Spans* image) {
  const unsigned width = operation.width;
  if (b.least == 0) return image->push_back(a);
  if (operation.op == Op::kURem) return image->push_back({0, std::min(a.greatest, b.greatest - 1)});
  const Wide most = (b.least < SignBit(width) ? b.greatest : -Wide{ToSigned(b.least, width)}) - 1;
  if (a.least < SignBit(width))
    return AddWrapped(0, std::min<Wide>(a.greatest, most), width, image);
  AddWrapped(std::max<Wide>(ToSigned(a.least, width), -most), 0, width, image);
}

void AddShiftedLeft(Span a, Span b, unsigned width, Spans* image) {
  if (b.greatest >= width || b.greatest >= 63) return image->push_back({0, Ones(width)});
  AddSigned(a, b, width, image, [](Wide x, Wide y) { return x * (Wide{1} << y); });
}

// Not for two single values. Zeros are pieces of their own, so equal floats have equal bits.
void AddEquality(Operation operation, Span a, Span b, Spans* image) {
  const bool is_nan =
      operation.op == Op::kFEq && std::isnan(ToDouble(a.least, operation.operand_width));
  image->push_back({0, !is_nan && a.Meets(b) ? 1U : 0U});
}

void AddTruncated(Operation operation, Span a, Spans* image) {
  const bool is_signed = operation.op == Op::kFToS;
  const Wide least = is_signed ? -Wide{SignBit(operation.width)} : 0;
  const Wide greatest = Ones(operation.width - (is_signed ? 1 : 0));
  if (std::isnan(ToDouble(a.least, operation.operand_width))) return image->push_back({0, 0});
  const auto whole = [&](uint64_t bits) {
    return static_cast<Wide>(std::clamp(ToDouble(bits, operation.operand_width), -0x1p65, 0x1p65));
  };
  const auto [from, to] = std::minmax({whole(a.least), whole(a.greatest)});
  if (from < least || to > greatest) image->push_back({0, 0});
  if (from <= greatest && to >= least)
    AddWrapped(std::max(from, least), std::min(to, greatest), operation.width, image);
}

}  // namespace

void AddFloatsBetween(uint64_t one, uint64_t other, unsigned width, Spans* image) {
  const auto [least, greatest] = std::minmax(one, other);
  const uint64_t sign = SignBit(width);
  if (((least ^ greatest) & sign) == 0) return image->push_back({least, greatest});
  image->push_back({0, least});
  image->push_back({sign, greatest});
}

// Rounding is monotone too, so these bounds are exact and need no more room.
void AddFloatCorners(Operation operation, Span a, Span b, Spans* image) {
  const unsigned width = operation.width;
  const auto [least, greatest] = std::ranges::minmax(
      Corners(operation, a, b), {}, [&](uint64_t bits) { return RankOfFloat(bits, width); });
  AddFloatsBetween(least, greatest, width, image);
}

void AddImage(Operation operation, Span a, Span b, Trust trust, Spans* image) {
  const unsigned width = operation.width;
  if (operation.op == Op::kCall) return AddLibmImage(operation, a, b, trust, image);
  if (a.is_single() && b.is_single()) {
    const uint64_t result = Apply(operation, a.least, b.least);
    return image->push_back({result, result});
  }
  switch (operation.op) {
    case Op::kAdd:
      return AddSigned(a, b, width, image, std::plus());
    case Op::kSub:
      return AddSigned(a, b, width, image, std::minus());
    case Op::kMul:
      return AddSigned(a, b, width, image, std::multiplies());
    case Op::kSDiv:
      if (b.least == 0) break;
      return AddSigned(a, b, width, image, std::divides());
    case Op::kURem:
    case Op::kSRem:
      return AddRemainder(operation, a, b, image);
    case Op::kShl:
      return AddShiftedLeft(a, b, width, image);
    case Op::kAnd:
      return image->push_back(And(a, b));
    case Op::kOr:
      return image->push_back(Complement(And(Complement(a, width), Complement(b, width)), width));
    case Op::kXor:
      return image->push_back(Xor(a, b));
    case Op::kExtract:
      return AddWrapped(a.least >> operation.detail, a.greatest >> operation.detail, width, image);
    case Op::kEq:
    case Op::kFEq:
      return AddEquality(operation, a, b, image);
    case Op::kSToF:
    case Op::kUToF:
    case Op::kFAdd:
    case Op::kFSub:
    case Op::kFMul:
    case Op::kFDiv:
    case Op::kFToF:
      return AddFloatCorners(operation, a, b, image);
    case Op::kFToS:
    case Op::kFToU:
      return AddTruncated(operation, a, image);
    default:
      break;
  }
  // On pieces, the rest are monotone in the unsigned order.
  const auto [least, greatest] = std::ranges::minmax(Corners(operation, a, b));
  image->push_back({least, greatest});
}

}  // namespace seacoral::numeric
