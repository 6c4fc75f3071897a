#include <algorithm>
#include <cmath>
#include <limits>

#include "numeric_solver/image.h"
#include "numeric_solver/libm.h"

namespace seacoral::numeric {
namespace {

using Limits = LibmFunction::Limits;
using Shape = LibmFunction::Shape;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// Past this, libraries differ in how well they reduce an angle.
constexpr double kGreatestAngle = 1e5;
constexpr double kUnderHalfATurn = 3;
constexpr double kNearPole = 1e-3;

Limits Hull(std::initializer_list<double> values) { return {std::min(values), std::max(values)}; }

// One call, on one piece for each argument.
class CallImage {
 public:
  CallImage(Operation operation, Span a, Span b, Trust trust, Spans* image)
      : operation_(operation),
        function_(LibmFunctions()[operation.detail]),
        width_(operation.width),
        error_(width_ == 32 ? 0x1p-16 : 0x1p-36),
        is_accurate_(trust == Trust::kAccuracy),
        a_(a),
        b_(b),
        x_(Hull({Real(a.least), Real(a.greatest)})),
        y_(Hull({Real(b.least), Real(b.greatest)})),
        image_(*image) {}

  void Add() {
    if (function_.is_exact && a_.is_single() && b_.is_single())
      return AddFloatCorners(operation_, a_, b_, &image_);
    if (std::isnan(x_.least) || std::isnan(y_.least)) return AddForNan();
    switch (function_.shape) {
      case Shape::kMonotone:
        return AddMonotone();
      case Shape::kPower:
        return AddPower();
      case Shape::kRemainder:
        return AddRemainder();
      case Shape::kIrregular:
        AddNan();
        return AddAbout({});
      default:
        return AddPeriodic();
    }
  }

 private:
  double Real(uint64_t bits) const { return ToDouble(bits, width_); }
  uint64_t BitsOf(double value) const { return FromDouble(value, width_); }
  void AddNan() { image_.push_back({Nan(width_), Nan(width_)}); }

  // In doubles whatever the width, so that no bound rests on the less exact variant.
  Limits Corners(Limits x) const {
    const auto f = function_.on_doubles;
    if (y_.least == y_.greatest || function_.arguments == 1)
      return Hull({f(x.least, y_.least), f(x.greatest, y_.least)});
    return Hull({f(x.least, y_.least), f(x.greatest, y_.least), f(x.least, y_.greatest),
                 f(x.greatest, y_.greatest)});
  }

  // Leaves room for the library's error, for a result that is flushed to zero, and for one that
  // only just overflows. No error changes a sign, but for an absolute one.
  void AddAbout(Limits exact, double absolute_error = 0) {
    const double most = Real(Infinity(width_) - 1);
    const double tiny =
        width_ == 32 ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min();
    const auto above = [&](double value) {
      value = std::max(value, -most);
      const double bound = is_accurate_ ? value + (std::abs(value) * error_) + tiny : kInfinity;
      return (std::signbit(value) ? std::min(bound, 0.0) : bound) + absolute_error;
    };
    const double least = std::max(-above(-exact.least), function_.range.least);
    const double greatest = std::min(above(exact.greatest), function_.range.greatest);
    AddFloatsBetween(BitsOf(least), BitsOf(greatest), width_, &image_);
  }

  // pow(1, NaN), pow(NaN, 0) and hypot(inf, NaN) are numbers.
  void AddForNan() {
    AddNan();
    if (function_.shape == Shape::kPower) AddAbout({1, 1});
    if (function_.name == "hypot" && (std::isinf(x_.least) || std::isinf(y_.least)))
      AddAbout({kInfinity, kInfinity});
  }

  void AddMonotone() {
    const Limits inside = {std::max(x_.least, function_.domain.least),
                           std::min(x_.greatest, function_.domain.greatest)};
    const bool is_cut = inside.least != x_.least || inside.greatest != x_.greatest;
    if (is_cut) AddNan();
    if (inside.least > inside.greatest) return;
    // No piece lies across the edge of an exact function's domain.
    function_.is_exact ? AddFloatCorners(operation_, a_, b_, &image_) : AddAbout(Corners(inside));
  }

  void AddPower() {
    const bool is_whole = y_.least == y_.greatest && y_.least == std::trunc(y_.least);
    if (!std::signbit(x_.least) || (is_whole && std::isfinite(y_.least)))
      return AddAbout(Corners(x_));
    if (std::isfinite(x_.least) && x_.least != 0) AddNan();
    const Limits magnitude = Corners({-x_.greatest, -x_.least});
    AddAbout(magnitude);
    AddAbout({-magnitude.greatest, -magnitude.least});
  }

  void AddRemainder() {
    if (std::isinf(x_.least) || y_.least == 0) return AddNan();
    const uint64_t sign = SignBit(width_);
    const uint64_t most = std::min(a_.greatest & ~sign, (b_.greatest & ~sign) - 1);
    const uint64_t own = a_.least & sign;
    image_.push_back({own, own | most});
    if (function_.name != "fmod") image_.push_back({own ^ sign, (own ^ sign) | most});
  }

  void AddPeriodic() {
    if (std::isinf(x_.least)) return AddNan();
    const double magnitude = std::max(-x_.least, x_.greatest);
    if (!is_accurate_ || magnitude > kGreatestAngle || x_.greatest - x_.least > kUnderHalfATurn)
      return AddAbout({});
    // Within half a turn there is one peak or pole at most, and it is where this changes its sign.
    const auto slope = [&](double x) {
      return function_.shape == Shape::kCosine ? -std::sin(x) : std::cos(x);
    };
    const double first = slope(x_.least);
    const double last = slope(x_.greatest);
    Limits values = Corners(x_);
    if (function_.shape == Shape::kTangent) {
      if (first * last < 0 || std::min(std::abs(first), std::abs(last)) < kNearPole) values = {};
    } else if (first > 0 && last < 0) {
      values.greatest = 1;
    } else if (first < 0 && last > 0) {
      values.least = -1;
    }
    AddAbout(values, std::min(magnitude, 1.0) * error_);
  }

  const Operation operation_;
  const LibmFunction& function_;
  const unsigned width_;
  // Relative: at least 128 units in a float's last place, or 65536 in a double's.
  const double error_;
  const bool is_accurate_;
  const Span a_;
  const Span b_;
  const Limits x_;
  const Limits y_;
  Spans& image_;
};

}  // namespace

void AddLibmImage(Operation operation, Span a, Span b, Trust trust, Spans* image) {
  CallImage(operation, a, b, trust, image).Add();
}

}  // namespace seacoral::numeric
