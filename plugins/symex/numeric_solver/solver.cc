#include "numeric_solver/solver.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "numeric_solver/search.h"

namespace seacoral::numeric {
namespace {

constexpr SwarmShape kPublishedSwarm = {.particles = 55, .iterations = 600, .reach = 100};
constexpr int kSamplesPerStart = 12;
constexpr int kRoundsPerSwarm = 8;

void SampleAtRandom(Objective& objective, Random& random) {
  Point point(objective.formula().variables().size());
  while (!objective.is_over()) {
    for (const Axis& axis : objective.axes()) {
      const auto [least, greatest] = axis.WindowWithin(kPublishedSwarm.reach);
      point[axis.variable()] = axis.FromReal(random.Between(least, greatest));
    }
    objective.Try(point);
  }
}

class CombinedSearch {
 public:
  CombinedSearch(Objective& objective, Random& random) : objective_(objective), random_(random) {
    const Formula& formula = objective.formula();
    for (NodeId id = 0; id < formula.size(); ++id) {
      const Node& node = formula[id];
      for (int side = 0; side < 2 && !node.is_leaf(); ++side) {
        const Node& operand = formula[node.operands[side]];
        if (operand.op != Op::kConstant) continue;
        constants_.push_back(TakesFloats(node.op)
                                 ? ToDouble(operand.value, operand.width)
                                 : static_cast<double>(ToSigned(operand.value, operand.width)));
      }
    }
  }

  void Run(Point start) {
    const size_t count = objective_.formula().variables().size();
    const bool has_start = start.size() == count;
    start.resize(count);
    for (const Axis& axis : objective_.axes())
      start[axis.variable()] = axis.Clamp(start[axis.variable()] & Ones(axis.width()));
    best_ = start;
    least_distance_ = objective_.Try(start);
    if (has_start) Polish(start);
    for (const double value : {0.0, 1.0, -1.0, 2.0, 0.5}) {
      for (const Axis& axis : objective_.axes())
        start[axis.variable()] = axis.Clamp(axis.FromReal(value));
      objective_.Try(start);
    }
    for (int round = 1; !objective_.is_over(); ++round) {
      Polish(round % kRoundsPerSwarm == 0
                 ? FlySwarm(objective_, {.particles = 18, .iterations = 20, .reach = AnyReach()},
                            random_)
                 : NewStart());
    }
  }

 private:
  enum class Style : uint8_t { kWindow, kAnyMagnitude, kSpecial, kMixed };

  double AnyReach() {
    constexpr double kReaches[] = {1, 4, 4, 16, 100, 100, 1e4, 1e7};
    return kReaches[random_.Below(std::size(kReaches))];
  }

  // The ends of a domain's pieces are the zeros, the infinities, the least denormals and the
  // bounds.
  uint64_t Special(const Axis& axis) {
    if (random_.OneIn(2)) return axis.AnyEnd(random_);
    const double value = constants_.empty() || random_.OneIn(3)
                             ? static_cast<double>(random_.Below(9)) / 2
                             : constants_[random_.Below(constants_.size())];
    const uint64_t bits = axis.FromReal(random_.OneIn(4) ? -value : value);
    const uint64_t steps = random_.OneIn(3) ? 1 : 0;
    return axis.Step(bits, steps, random_.OneIn(2));
  }

  uint64_t Sample(const Axis& axis, Style style, double reach) {
    if (style == Style::kMixed) style = static_cast<Style>(random_.Below(3));
    if (style == Style::kSpecial) return Special(axis);
    if (style == Style::kAnyMagnitude) return axis.AnyBits(random_);
    const auto [least, greatest] = axis.WindowWithin(reach);
    return axis.Clamp(axis.FromReal(random_.Between(least, greatest)));
  }

  // The best of a few samples of one style: wholly new, or the best point with some changes.
  Point NewStart() {
    const Style style =
        random_.OneIn(2) ? Style::kWindow : static_cast<Style>(1 + random_.Below(3));
    const double reach = AnyReach();
    const bool keeps_some = random_.OneIn(3);
    const std::vector<Axis>& axes = objective_.axes();
    Point chosen = best_;
    double least = std::numeric_limits<double>::infinity();
    for (int i = random_.OneIn(3) ? 1 : kSamplesPerStart; i > 0; --i) {
      Point point = best_;
      const Axis* changed = &axes[random_.Below(axes.size())];
      for (const Axis& axis : axes) {
        if (!keeps_some || &axis == changed || random_.OneIn(axes.size() + 1))
          point[axis.variable()] = Sample(axis, style, reach);
      }
      if (const double distance = objective_.Try(point); distance < least) {
        least = distance;
        chosen = std::move(point);
      }
    }
    return chosen;
  }

  // Newton's method is much the cheaper, so it also runs alone unless it has come near.
  void Polish(Point point) {
    if (!random_.OneIn(6)) Project(objective_, random_, &point);
    double distance = objective_.Try(point);
    if (distance < least_distance_ + kNear || random_.OneIn(3)) {
      distance = Descend(objective_, random_, &point);
      Point further = point;
      Project(objective_, random_, &further);
    }
    if (distance <= least_distance_) {
      least_distance_ = distance;
      best_ = std::move(point);
    }
  }

  static constexpr double kNear = 4;  // In bits of distance.

  Objective& objective_;
  Random& random_;
  std::vector<double> constants_;
  Point best_;
  double least_distance_ = 0;
};

}  // namespace

Result Search(const Formula& formula, const Box* box, const Options& options) {
  const Metric metric = options.method == Method::kCombined ? Metric::kUlps : Metric::kDifference;
  Objective objective(formula, box, metric, options.evaluations, options.should_stop);
  Random random(options.seed);
  switch (options.method) {
    case Method::kCombined:
      CombinedSearch(objective, random).Run(options.start);
      break;
    case Method::kSwarm:
      FlySwarm(objective, kPublishedSwarm, random);
      break;
    case Method::kRandom:
      SampleAtRandom(objective, random);
      break;
  }
  const std::optional<Point>& model = objective.model();
  if (!model || !formula.Holds(*model)) return {.evaluations = objective.evaluations()};
  return {Verdict::kSatisfiable, *model, objective.evaluations()};
}

Result Solve(const Formula& formula, const Options& options) {
  if (!options.optimized) return Search(formula, nullptr, options);
  std::optional<Box> box = InferDomains(formula, Trust::kAccuracy, options.should_stop);
  if (!box) return {.verdict = Verdict::kUnsatisfiable};
  Result result = Search(formula, &*box, options);
  if (result.verdict == Verdict::kUnknown && options.method == Method::kCombined &&
      Refute(formula, Trust::kAccuracy, *std::move(box), options.evaluations,
             options.should_stop)) {
    result.verdict = Verdict::kUnsatisfiable;
  }
  return result;
}

}  // namespace seacoral::numeric
