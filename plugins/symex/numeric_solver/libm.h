#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_LIBM_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_LIBM_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "absl/types/span.h"

namespace seacoral::numeric {

// A function of <math.h>, and what mathematics and IEEE 754 say of it.
struct LibmFunction {
  enum class Shape : uint8_t {
    kMonotone,  // In each argument, for as long as no argument changes its sign.
    kSine,
    kCosine,
    kTangent,
    kPower,
    kRemainder,
    kIrregular,
  };

  struct Limits {
    double least = -std::numeric_limits<double>::infinity();
    double greatest = std::numeric_limits<double>::infinity();
  };

  std::string_view name;  // Of the variant for doubles.
  int arguments;
  double (*on_doubles)(double, double);
  float (*on_floats)(float, float);
  Shape shape = Shape::kMonotone;
  bool is_exact = false;  // IEEE 754 fixes every bit of its result.
  Limits domain;          // Of the first argument. Outside it, the result is a NaN.
  Limits range;           // Of every other result.
};

absl::Span<const LibmFunction> LibmFunctions();

// An index into LibmFunctions. The exponent of "ldexp" is a float too.
std::optional<uint8_t> FindLibmFunction(std::string_view name);

// Calls this process's libm, on the bits of floats of width 32 or 64.
uint64_t CallLibm(uint8_t function, unsigned width, uint64_t a, uint64_t b);

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_LIBM_H_
