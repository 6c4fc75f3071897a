#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_AXIS_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_AXIS_H_

#include <cstdint>
#include <random>
#include <vector>

#include "numeric_solver/domain.h"

namespace seacoral::numeric {

// The standard distributions differ between C++ libraries, and a seed must not.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint64_t Bits() { return engine_(); }
  uint64_t Below(uint64_t count) { return engine_() % count; }
  bool OneIn(uint64_t count) { return Below(count) == 0; }
  double Between(double least, double greatest) {
    const double share = static_cast<double>(engine_() >> 11) * 0x1p-53;
    return least * (1 - share) + greatest * share;
  }

 private:
  std::mt19937_64 engine_;
};

// One variable that the search moves, and the values that it may take.
class Axis {
 public:
  struct Window {
    double least;
    double greatest;
  };

  Axis(uint32_t variable, unsigned width, bool is_float, Domain domain);

  uint32_t variable() const { return variable_; }
  unsigned width() const { return width_; }
  bool is_float() const { return is_float_; }

  // Integers are read as signed.
  double Real(uint64_t bits) const;
  uint64_t FromReal(double value) const;

  // The nearest value of the domain.
  uint64_t Clamp(uint64_t bits) const;
  // So many values up or down, as far as the domain goes.
  uint64_t Step(uint64_t bits, uint64_t count, bool up) const;

  // The domain if its ends are modest, and otherwise its part within about `reach` of zero.
  Window WindowWithin(double reach) const;
  // Of any magnitude, each as likely as the next.
  uint64_t AnyBits(Random& random) const;
  uint64_t AnyEnd(Random& random) const;

 private:
  uint64_t RankOf(uint64_t bits) const;

  uint32_t variable_;
  unsigned width_;
  bool is_float_;
  Domain domain_;
  Spans pieces_;
  Window hull_;  // Of the finite values.
};

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_AXIS_H_
