#include "numeric_solver/libm.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "numeric_solver/operation.h"

namespace seacoral::numeric {
namespace {

using enum LibmFunction::Shape;
using Limits = LibmFunction::Limits;

constexpr Limits kAny = {};
constexpr Limits kUnit = {-1, 1};
constexpr Limits kNotNegative = {.least = 0};
// Just above the floats that are nearest to pi and to half of it.
constexpr double kPi = 3.141593;
constexpr double kHalfPi = 1.570797;

template <typename Real>
Real Scale(Real x, Real exponent) {
  constexpr Real kSaturates = 10'000;
  if (std::isnan(exponent)) return exponent;
  return std::ldexp(x, static_cast<int>(std::clamp(exponent, -kSaturates, kSaturates)));
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SC_UNARY(name) \
  #name, 1, [](double x, double) { return ::name(x); }, [](float x, float) { return ::name##f(x); }
#define SC_BINARY(name) #name, 2, ::name, ::name##f
// NOLINTEND(bugprone-macro-parentheses)

constexpr LibmFunction kFunctions[] = {
    {SC_UNARY(sin), kSine, false, kAny, kUnit},
    {SC_UNARY(cos), kCosine, false, kAny, kUnit},
    {SC_UNARY(tan), kTangent},
    {SC_UNARY(asin), kMonotone, false, kUnit, {-kHalfPi, kHalfPi}},
    {SC_UNARY(acos), kMonotone, false, kUnit, {0, kPi}},
    {SC_UNARY(atan), kMonotone, false, kAny, {-kHalfPi, kHalfPi}},
    {SC_BINARY(atan2), kMonotone, false, kAny, {-kPi, kPi}},
    {SC_UNARY(sinh)},
    {SC_UNARY(cosh), kMonotone, false, kAny, {.least = 1}},
    {SC_UNARY(tanh), kMonotone, false, kAny, kUnit},
    {SC_UNARY(asinh)},
    {SC_UNARY(acosh), kMonotone, false, {.least = 1}, kNotNegative},
    {SC_UNARY(atanh), kMonotone, false, kUnit},
    {SC_UNARY(exp), kMonotone, false, kAny, kNotNegative},
    {SC_UNARY(exp2), kMonotone, false, kAny, kNotNegative},
    {SC_UNARY(exp10), kMonotone, false, kAny, kNotNegative},
    {SC_UNARY(expm1), kMonotone, false, kAny, {.least = -1}},
    {SC_UNARY(log), kMonotone, false, kNotNegative},
    {SC_UNARY(log2), kMonotone, false, kNotNegative},
    {SC_UNARY(log10), kMonotone, false, kNotNegative},
    {SC_UNARY(log1p), kMonotone, false, {.least = -1}},
    {SC_BINARY(pow), kPower},
    {SC_UNARY(cbrt)},
    {SC_BINARY(hypot), kMonotone, false, kAny, kNotNegative},
    {SC_UNARY(erf), kMonotone, false, kAny, kUnit},
    {SC_UNARY(erfc), kMonotone, false, kAny, {0, 2}},
    {SC_UNARY(tgamma), kIrregular},
    {SC_UNARY(sqrt), kMonotone, true, kNotNegative},
    {SC_UNARY(floor), kMonotone, true},
    {SC_UNARY(ceil), kMonotone, true},
    {SC_UNARY(trunc), kMonotone, true},
    {SC_UNARY(round), kMonotone, true},
    {SC_UNARY(rint), kMonotone, true},
    {SC_UNARY(logb), kMonotone, true},
    {SC_BINARY(fmod), kRemainder, true},
    {SC_BINARY(remainder), kRemainder, true},
    {SC_BINARY(nextafter), kIrregular, true},
    {"ldexp", 2, Scale<double>, Scale<float>, kMonotone, true},
};

}  // namespace

absl::Span<const LibmFunction> LibmFunctions() { return kFunctions; }

std::optional<uint8_t> FindLibmFunction(std::string_view name) {
  const LibmFunction* found = std::ranges::find(kFunctions, name, &LibmFunction::name);
  if (found == std::end(kFunctions)) return std::nullopt;
  return found - kFunctions;
}

uint64_t CallLibm(uint8_t function, unsigned width, uint64_t a, uint64_t b) {
  const LibmFunction& called = kFunctions[function];
  if (width == 64) return FromDouble(called.on_doubles(ToDouble(a, 64), ToDouble(b, 64)), 64);
  // Not by way of a double, which would quieten a signalling NaN.
  const auto real = [](uint32_t bits) { return std::bit_cast<float>(bits); };
  return FromDouble(called.on_floats(real(a), real(b)), 32);
}

}  // namespace seacoral::numeric
