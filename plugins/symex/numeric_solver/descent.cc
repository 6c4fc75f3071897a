#include <algorithm>
#include <cstdint>
#include <utility>

#include "numeric_solver/search.h"

namespace seacoral::numeric {
namespace {

constexpr int kMostSweeps = 6;
constexpr int kMostTriesPerAxis = 200;
constexpr double kWorthASweep = 0.5;  // In bits of distance.
constexpr int kShakes = 48;

class Descent {
 public:
  Descent(Objective& objective, Random& random, Point& point)
      : objective_(objective), random_(random), point_(point), distance_(objective.Try(point)) {}

  double Run() {
    const std::vector<Axis>& axes = objective_.axes();
    for (int sweep = 0; sweep < kMostSweeps && !objective_.is_over(); ++sweep) {
      const double before = distance_;
      const size_t first = random_.Below(axes.size());
      for (size_t i = 0; i < axes.size(); ++i) Slide(axes[(first + i) % axes.size()]);
      if (before - distance_ < kWorthASweep) break;
    }
    for (int shake = 0; shake < kShakes && !objective_.is_over(); ++shake) Shake();
    return distance_;
  }

 private:
  bool Gains(const Axis& axis, uint64_t value) {
    uint64_t& bits = point_[axis.variable()];
    if (value == bits) return false;
    std::swap(bits, value);
    if (const double distance = objective_.Try(point_); distance < distance_) {
      distance_ = distance;
      return true;
    }
    bits = value;
    return false;
  }

  // From long steps to short ones: far from a model, one ULP changes nothing that can be seen.
  void Slide(const Axis& axis) {
    const uint64_t longest = SignBit(axis.width());
    uint64_t step = std::max<uint64_t>(longest >> random_.Below(1 + axis.width() / 4), 1);
    bool up = random_.OneIn(2);
    const auto gains = [&] { return Gains(axis, axis.Step(point_[axis.variable()], step, up)); };
    for (int tries = 0; step > 0 && tries < kMostTriesPerAxis && !objective_.is_over(); ++tries) {
      bool gained = gains();
      if (!gained) {
        up = !up;
        gained = gains();
      }
      step = gained ? 2 * std::min(step, longest / 2) : step / (step > 4 ? 4 : 2);
    }
  }

  // Rounding makes the last few ULPs a matter of luck, and exact models are often round numbers.
  void Shake() {
    Point other = point_;
    const bool rounds = random_.OneIn(4);
    const uint64_t choice = random_.Bits();
    for (const Axis& axis : objective_.axes()) {
      uint64_t& bits = other[axis.variable()];
      if (rounds && axis.is_float()) {
        const uint64_t unit = uint64_t{1}
                              << (axis.width() == 32 ? 23 - choice % 16 : 52 - choice % 40);
        bits = axis.Clamp((bits + unit / 2) & ~(unit - 1) & Ones(axis.width()));
      } else if (!random_.OneIn(3)) {
        const uint64_t count = 1 + random_.Below(uint64_t{2} << choice % 5);
        bits = axis.Step(bits, count, random_.OneIn(2));
      }
    }
    if (const double distance = objective_.Try(other); distance <= distance_) {
      distance_ = distance;
      point_ = std::move(other);
    }
  }

  Objective& objective_;
  Random& random_;
  Point& point_;
  double distance_;
};

}  // namespace

double Descend(Objective& objective, Random& random, Point* point) {
  return Descent(objective, random, *point).Run();
}

}  // namespace seacoral::numeric
