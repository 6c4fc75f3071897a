#include "numeric_solver/objective.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace seacoral::numeric {
namespace {

constexpr uint64_t kWorkPerPoll = 20'000;
constexpr double kFarthestDifference = 100;
constexpr double kFarthestUlps = 70;
constexpr uint64_t kMostDependenceWork = 4'000'000;

// For each node itself, or for a dependent variable the expression that it must equal.
std::vector<NodeId> FindDefinitions(const Formula& formula) {
  std::vector<NodeId> definitions(formula.size());
  std::iota(definitions.begin(), definitions.end(), 0);
  uint64_t work = 0;
  const auto depends_on = [&](NodeId expression, NodeId variable) {
    work += formula.size();
    std::vector<bool> seen(formula.size());
    for (std::vector<NodeId> pending = {expression}; !pending.empty();) {
      const NodeId id = pending.back();
      pending.pop_back();
      if (seen[id]) continue;
      seen[id] = true;
      pending.push_back(definitions[id]);
      if (!formula[id].is_leaf())
        pending.insert(pending.end(), formula[id].operands.begin(), formula[id].operands.end());
    }
    return static_cast<bool>(seen[variable]);
  };
  for (const NodeId clause : formula.clauses()) {
    if (!IsEquality(formula[clause].op) || work > kMostDependenceWork) continue;
    for (const int side : {0, 1}) {
      const NodeId variable = formula[clause].operands[side];
      const NodeId other = formula[clause].operands[1 - side];
      // A constant is left to the domain, which knows that two zeros are equal.
      if (formula[variable].op != Op::kVariable || definitions[variable] != variable ||
          formula[other].op == Op::kConstant || depends_on(other, variable)) {
        continue;
      }
      definitions[variable] = other;
      break;
    }
  }
  return definitions;
}

}  // namespace

Objective::Objective(const Formula& formula, const Box* box, Metric metric, uint64_t budget,
                     const std::function<bool()>& should_stop)
    : formula_(formula),
      is_compiled_(box != nullptr),
      metric_(metric),
      budget_(budget),
      should_stop_(should_stop),
      wanted_(formula.size()),
      values_(formula.size()),
      distances_(formula.size()),
      is_over_(budget == 0 || (should_stop && should_stop())) {
  const std::vector<NodeId> definitions =
      is_compiled_ ? FindDefinitions(formula) : std::vector<NodeId>();
  for (const Variable& variable : formula.variables()) {
    const Node& node = formula[variable.node];
    if (is_compiled_ && definitions[variable.node] != variable.node) continue;
    axes_.emplace_back(node.value, node.width, variable.is_float,
                       is_compiled_ ? (*box)[variable.node] : Domain::Full(node.width));
  }
  if (is_compiled_) Compile(definitions);
  ListTests();
}

// Puts each step after those that it needs. What no variable bears on is computed now.
void Objective::Compile(const std::vector<NodeId>& definitions) {
  enum class State : uint8_t { kNew, kFixed, kVaries };
  std::vector<State> states(formula_.size(), State::kNew);
  std::vector<NodeId> pending = formula_.clauses();
  while (!pending.empty()) {
    const NodeId id = pending.back();
    const Node& node = formula_[id];
    if (states[id] != State::kNew) {
      pending.pop_back();
    } else if (node.is_leaf() && definitions[id] == id) {
      values_[id] = node.value;
      states[id] = node.op == Op::kConstant ? State::kFixed : State::kVaries;
    } else {
      const NodeId source = definitions[id];
      const Step step =
          node.is_leaf() ? Step{{Op::kZExt, node.width, node.width}, id, {source, source, source}}
                         : Step{node, id, node.operands};
      const auto [a, b, c] = step.operands;
      if (std::min({states[a], states[b], states[c]}) == State::kNew) {
        pending.insert(pending.end(), {a, b, c});
        continue;
      }
      states[id] = std::max({states[a], states[b], states[c]});
      if (states[id] == State::kVaries) {
        steps_.push_back(step);
      } else {
        values_[id] = Apply(step.operation, values_[a], values_[b], values_[c]);
      }
    }
  }
}

void Objective::ListTests() {
  constexpr uint8_t kTrue = 2;
  constexpr uint8_t kBoth = 3;
  for (const NodeId clause : formula_.clauses()) wanted_[clause] = kTrue;
  for (NodeId id = formula_.size(); id-- > 0;) {
    const Node& node = formula_[id];
    if (wanted_[id] == 0) continue;
    tests_.push_back(id);
    if (!IsConnective(node)) continue;
    uint8_t passed = node.op == Op::kAnd || node.op == Op::kOr ? wanted_[id] : kBoth;
    if (node.op == Op::kNot && wanted_[id] != kBoth) passed = wanted_[id] ^ kBoth;
    for (const NodeId operand : node.operands) wanted_[operand] |= passed;
  }
  std::ranges::reverse(tests_);
}

// Of a comparison that does not have this outcome.
double Objective::Gap(const Node& comparison, bool outcome) const {
  const bool counts_ulps = metric_ == Metric::kUlps;
  if (!IsComparison(comparison.op) || (IsEquality(comparison.op) && !outcome)) return 1;
  const unsigned width = comparison.operand_width;
  uint64_t a = values_[comparison.operands[0]];
  uint64_t b = values_[comparison.operands[1]];
  double difference = 0;
  if (TakesFloats(comparison.op)) {
    const double x = ToDouble(a, width);
    const double y = ToDouble(b, width);
    if (std::isnan(x) || std::isnan(y)) return counts_ulps ? kFarthestUlps : 1;
    difference = x == y ? 0 : std::abs(x - y);
    a = RankOfFloat(a, width);
    b = RankOfFloat(b, width);
  } else if (comparison.op != Op::kUlt) {
    a ^= SignBit(width);
    b ^= SignBit(width);
  }
  const auto steps = static_cast<double>(std::max(a, b) - std::min(a, b));
  if (counts_ulps) return std::log2(2 + steps);
  if (!TakesFloats(comparison.op)) difference = steps;
  const double share = std::min(difference, kFarthestDifference) / kFarthestDifference;
  return share > 0 ? share : 1 / kFarthestDifference;
}

void Objective::Measure(NodeId id) {
  const Node& node = formula_[id];
  std::array<double, 2>& own = distances_[id];
  if (!IsConnective(node)) {
    const bool other = values_[id] == 0;
    own[!other] = 0;
    own[other] = (wanted_[id] >> other & 1) != 0 ? Gap(node, other) : 1;
    return;
  }
  const auto& a = distances_[node.operands[0]];
  const auto& b = distances_[node.operands[1]];
  const auto& c = distances_[node.operands[2]];
  switch (node.op) {
    case Op::kNot:
      own = {a[1], a[0]};
      break;
    case Op::kAnd:
      own = {std::min(a[0], b[0]), a[1] + b[1]};
      break;
    case Op::kOr:
      own = {a[0] + b[0], std::min(a[1], b[1])};
      break;
    case Op::kXor:
      own = {std::min(a[0] + b[0], a[1] + b[1]), std::min(a[0] + b[1], a[1] + b[0])};
      break;
    default:
      own = {std::min(a[1] + b[0], a[0] + c[0]), std::min(a[1] + b[1], a[0] + c[1])};
  }
}

double Objective::Try(const Point& point) {
  const std::vector<Variable>& variables = formula_.variables();
  if (is_compiled_) {
    for (const Axis& axis : axes_)
      values_[variables[axis.variable()].node] = point[axis.variable()];
    for (const auto& [operation, result, of] : steps_)
      values_[result] = Apply(operation, values_[of[0]], values_[of[1]], values_[of[2]]);
  } else {
    formula_.Evaluate(point, &values_);
  }
  for (const NodeId test : tests_) Measure(test);
  double sum = 0;
  for (const NodeId clause : formula_.clauses()) sum += DistanceOf(clause);
  if (is_over_) return sum;

  if (sum == 0) {
    model_.emplace();
    for (const Variable& variable : variables) model_->push_back(values_[variable.node]);
  }
  is_over_ = ++evaluations_ >= budget_ || sum == 0 || axes_.empty();
  work_since_poll_ += formula_.size();
  if (work_since_poll_ > kWorkPerPoll) {
    work_since_poll_ = 0;
    is_over_ |= should_stop_ && should_stop_();
  }
  return sum;
}

}  // namespace seacoral::numeric
