#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "numeric_solver/search.h"

namespace seacoral::numeric {
namespace {

constexpr int kMostIterations = 24;
constexpr int kMostBacktracks = 6;
constexpr size_t kMostAxes = 48;
constexpr double kOvershoot = 1.0 / 256;  // Past the edge of an inequality, to be safely inside.
constexpr double kParallel = 1e-14;       // Of a squared length that was 1.

using Vector = std::vector<double>;

double Dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void AddMultiple(double factor, const Vector& from, Vector& to) {
  for (size_t i = 0; i < to.size(); ++i) to[i] += factor * from[i];
}

// One comparison, as `sign * left - right`, which must be zero, or else below zero.
struct Row {
  Operation comparison;
  NodeId left;
  NodeId right;
  double sign = 1;
  double value = 0;
  double margin = 0;  // About an ULP of its sides.
  Vector slope;       // Of length 1, once divided by `scale`.
  double scale = 0;

  double Excess(double at) const { return IsEquality(comparison.op) ? at : std::max(at, 0.0); }
};

class Newton {
 public:
  Newton(Objective& objective, Random& random, Point& point)
      : objective_(objective),
        formula_(objective.formula()),
        point_(point),
        least_unit_(random.OneIn(2) ? 1 : 0),
        // A long probe sees over the steps that casts and floats make.
        probe_(random.OneIn(3) ? std::ldexp(1, -4 - static_cast<int>(random.Below(12))) : 0x1p-26) {
    const std::vector<Axis>& all = objective.axes();
    const bool moves_integers = random.OneIn(2) || std::ranges::none_of(all, &Axis::is_float);
    for (const Axis& axis : all) {
      if ((axis.is_float() || moves_integers) && random.Below(all.size()) < kMostAxes)
        axes_.push_back(&axis);
    }
  }

  void Run() {
    objective_.Try(point_);
    for (int iteration = 0; iteration < kMostIterations && !objective_.is_over(); ++iteration) {
      ListRows();
      Differentiate();
      if (objective_.is_over() || !Advance(ShortestStep())) return;
    }
  }

 private:
  double Side(const Row& row, NodeId id) const {
    const uint64_t bits = objective_.ValueOf(id);
    const unsigned width = row.comparison.operand_width;
    if (TakesFloats(row.comparison.op)) return ToDouble(bits, width);
    return row.comparison.op == Op::kUlt ? static_cast<double>(bits)
                                         : static_cast<double>(ToSigned(bits, width));
  }

  double ValueOf(const Row& row) const {
    return row.sign * Side(row, row.left) - Side(row, row.right);
  }

  void AddRows(const Node& node, bool outcome) {
    if (!IsComparison(node.op) || (IsEquality(node.op) && !outcome)) return;
    Row row = {node, node.operands[outcome ? 0 : 1], node.operands[outcome ? 1 : 0]};
    // |e| < c has a corner where it matters most, so it is taken as e < c and -e < c.
    const Node& left = formula_[row.left];
    const Node& mask = formula_[left.operands[1]];
    if (TakesFloats(node.op) && !IsEquality(node.op) && left.op == Op::kAnd &&
        mask.op == Op::kConstant && mask.value == Ones(left.width - 1)) {
      row.left = left.operands[0];
      rows_.emplace_back(row).sign = -1;
    }
    rows_.push_back(row);
  }

  // Where a clause has a choice, it takes the nearer way.
  void ListRows() {
    rows_.clear();
    std::vector<bool> seen(formula_.size());
    std::vector<std::pair<NodeId, bool>> pending;
    for (const NodeId clause : formula_.clauses()) pending.emplace_back(clause, true);
    while (!pending.empty()) {
      const auto [id, outcome] = pending.back();
      pending.pop_back();
      if (seen[id]) continue;
      seen[id] = true;
      const Node& node = formula_[id];
      const auto [a, b, c] = node.operands;
      const bool first_holds = objective_.ValueOf(a) != 0;
      if (!IsConnective(node)) {
        AddRows(node, outcome);
      } else if (node.op == Op::kNot) {
        pending.emplace_back(a, !outcome);
      } else if (node.op == Op::kIte) {
        pending.insert(pending.end(), {{a, first_holds}, {first_holds ? b : c, outcome}});
      } else if (node.op == Op::kXor) {
        pending.insert(pending.end(), {{a, first_holds}, {b, outcome != first_holds}});
      } else if ((node.op == Op::kAnd) == outcome) {
        pending.insert(pending.end(), {{a, outcome}, {b, outcome}});
      } else {
        const bool takes_first =
            objective_.DistanceOf(a, outcome) <= objective_.DistanceOf(b, outcome);
        pending.emplace_back(takes_first ? a : b, outcome);
      }
    }
    for (Row& row : rows_) {
      row.value = ValueOf(row);
      const double ulp = row.comparison.operand_width == 32 ? 0x1p-23 : 0x1p-52;
      row.margin = TakesFloats(row.comparison.op) ? std::abs(Side(row, row.right)) * ulp : 0.5;
      if (!IsEquality(row.comparison.op) && row.value == 0) row.value = row.margin;
    }
  }

  // Each variable is measured in a unit of about its own size.
  void Differentiate() {
    units_.clear();
    for (const Axis* axis : axes_) {
      if (objective_.is_over()) return;
      uint64_t& bits = point_[axis->variable()];
      const uint64_t original = bits;
      const double x = axis->Real(original);
      const double unit = units_.emplace_back(x == 0 ? 1 : std::max(std::abs(x), least_unit_));
      const double probe = unit * std::max(probe_, axis->width() == 32 ? 0x1p-11 : 0);
      bits = axis->FromReal(x + (axis->is_float() ? probe : std::max(probe, 1.0)));
      const double moved = (axis->Real(bits) - x) / unit;
      objective_.Try(point_);
      bits = original;
      for (Row& row : rows_) {
        const double slope = (ValueOf(row) - row.value) / moved;
        row.slope.push_back(std::isfinite(slope) ? slope : 0);
      }
    }
    for (Row& row : rows_) row.scale = std::sqrt(Dot(row.slope, row.slope));
    std::erase_if(rows_, [](const Row& row) { return !std::isnormal(row.scale); });
    for (Row& row : rows_) {
      for (double& slope : row.slope) slope /= row.scale;
    }
  }

  // Meets the worst row that is left, again and again, without disturbing those met before.
  Vector ShortestStep() const {
    Vector step(axes_.size());
    std::vector<Vector> kept;
    std::vector<bool> is_kept(rows_.size());
    for (size_t turn = 0; turn < 2 * axes_.size() + 4; ++turn) {
      size_t worst = 0;
      double excess = 0;
      for (size_t i = 0; i < rows_.size(); ++i) {
        const Row& row = rows_[i];
        const double own =
            is_kept[i] ? 0 : row.Excess(row.value / row.scale + Dot(row.slope, step));
        if (std::abs(own) > std::abs(excess)) std::tie(worst, excess) = std::pair(i, own);
      }
      if (excess == 0) break;
      const Row& row = rows_[worst];
      if (!IsEquality(row.comparison.op)) excess += excess * kOvershoot + row.margin / row.scale;
      Vector way = row.slope;
      for (const Vector& earlier : kept) AddMultiple(-Dot(way, earlier), earlier, way);
      if (Dot(way, way) < kParallel) {
        kept.clear();
        is_kept.assign(rows_.size(), false);
        way = row.slope;
      }
      const double length = std::sqrt(Dot(way, way));
      for (double& part : way) part /= length;
      AddMultiple(-excess / length, way, step);
      kept.push_back(std::move(way));
      is_kept[worst] = true;
    }
    return step;
  }

  template <typename ValueOfRow>
  double Shortfall(ValueOfRow value_of) const {
    double sum = 0;
    for (const Row& row : rows_) sum += std::abs(row.Excess(value_of(row))) / row.scale;
    return sum;
  }

  // Takes as much of the step as gains. The objective is then at the new point.
  bool Advance(const Vector& step) {
    const double before = Shortfall([](const Row& row) { return row.value; });
    Point next = point_;
    double share = 1;
    for (int backtrack = 0; backtrack <= kMostBacktracks; ++backtrack, share /= 3) {
      for (size_t i = 0; i < axes_.size(); ++i) {
        const Axis& axis = *axes_[i];
        const double moved = axis.Real(point_[axis.variable()]) + share * step[i] * units_[i];
        if (step[i] != 0 && !std::isnan(moved))
          next[axis.variable()] = axis.Clamp(axis.FromReal(moved));
      }
      if (next == point_) return false;
      objective_.Try(next);
      if (Shortfall([&](const Row& row) { return ValueOf(row); }) < before) {
        point_ = std::move(next);
        return true;
      }
    }
    return false;
  }

  Objective& objective_;
  const Formula& formula_;
  Point& point_;
  const double least_unit_;
  const double probe_;
  std::vector<const Axis*> axes_;
  Vector units_;
  std::vector<Row> rows_;
};

}  // namespace

void Project(Objective& objective, Random& random, Point* point) {
  Newton(objective, random, *point).Run();
}

}  // namespace seacoral::numeric
