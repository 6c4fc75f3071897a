#include "numeric_solver/axis.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace seacoral::numeric {
namespace {

constexpr double kMost = std::numeric_limits<double>::max();
constexpr double kModest = 1e9;

}  // namespace

Axis::Axis(uint32_t variable, unsigned width, bool is_float, Domain domain)
    : variable_(variable),
      width_(width),
      is_float_(is_float),
      domain_(std::move(domain)),
      pieces_(domain_.Pieces(width, is_float)),
      hull_{kMost, -kMost} {
  for (const Span piece : pieces_) {
    for (const double end : {Real(piece.least), Real(piece.greatest)}) {
      if (std::isfinite(end)) hull_ = {std::min(hull_.least, end), std::max(hull_.greatest, end)};
    }
  }
  if (hull_.least > hull_.greatest) hull_ = {0, 0};
}

double Axis::Real(uint64_t bits) const {
  return is_float_ ? ToDouble(bits, width_) : static_cast<double>(ToSigned(bits, width_));
}

uint64_t Axis::FromReal(double value) const {
  if (is_float_) return FromDouble(value, width_);
  const auto limit = static_cast<double>(SignBit(width_));
  value = std::round(value);
  if (value >= limit) return SignBit(width_) - 1;
  return value > -limit ? static_cast<int64_t>(value) & Ones(width_) : SignBit(width_);
}

uint64_t Axis::RankOf(uint64_t bits) const {
  return is_float_ ? RankOfFloat(bits, width_) : bits ^ SignBit(width_);
}

uint64_t Axis::Clamp(uint64_t bits) const {
  if (domain_.Contains(bits)) return bits;
  const uint64_t rank = RankOf(bits);
  const auto distance = [&](uint64_t end) {
    if (std::isnan(Real(end))) return UINT64_MAX;  // Near in rank, yet no nearer to anything.
    return std::max(rank, RankOf(end)) - std::min(rank, RankOf(end));
  };
  uint64_t nearest = pieces_[0].least;
  for (const Span piece : pieces_)
    nearest = std::ranges::min({nearest, piece.least, piece.greatest}, {}, distance);
  return nearest;
}

uint64_t Axis::Step(uint64_t bits, uint64_t count, bool up) const {
  uint64_t rank = RankOf(bits);
  rank = up ? rank + std::min(count, Ones(width_) - rank) : rank - std::min(count, rank);
  return Clamp(is_float_ ? FloatOfRank(rank, width_) : rank ^ SignBit(width_));
}

Axis::Window Axis::WindowWithin(double reach) const {
  const auto [least, greatest] = hull_;
  if (-kModest < least && greatest < kModest) return hull_;
  if (least >= reach / 2) return {least, std::min(greatest, 4 * least)};
  if (greatest <= -reach / 2) return {std::max(least, 4 * greatest), greatest};
  return {std::max(least, -reach), std::min(greatest, reach)};
}

uint64_t Axis::AnyBits(Random& random) const {
  // The longer of two, since most pieces of a float are single odd values.
  const auto length = [](Span piece) { return piece.greatest - piece.least; };
  const Span piece = std::ranges::max(
      {pieces_[random.Below(pieces_.size())], pieces_[random.Below(pieces_.size())]}, {}, length);
  if (is_float_) return piece.least + random.Below(length(piece) + 1);
  const uint64_t offset = (random.Bits() & Ones(1 + random.Below(width_))) % (length(piece) + 1);
  return piece.least < SignBit(width_) ? piece.least + offset : piece.greatest - offset;
}

uint64_t Axis::AnyEnd(Random& random) const {
  const Span piece = pieces_[random.Below(pieces_.size())];
  return random.OneIn(2) ? piece.least : piece.greatest;
}

}  // namespace seacoral::numeric
